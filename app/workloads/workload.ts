import type { Argument, ImageLayout, Program } from '../backends/backend.ts';
import type { Device } from '../model/device.ts';
import type { Figure } from '../model/figure.ts';
import type { LaunchShape } from '../model/result.ts';
import type { AxisValues, Params, WorkloadInfo } from '../model/workload.ts';
import type { ElementArray } from './elements.ts';
import type { ArrayFormat } from './npy.ts';

/** Says what to run and what is right. The engine does the rest. */
export interface Workload {
  info: WorkloadInfo;
  /** Values for every axis: a small sweep that suits all of these devices. */
  defaults(devices: Device[], quick: boolean): AxisValues;
  /** Throws `InputError`, before anything runs, for a case that no device could run. */
  validate?(params: Params): void;
  /** A guess, in seconds, at one sample and at making and checking the data. */
  estimate(params: Params, device: Device): { sample: number; data: number };
  /** Runs in the main process too, so it must be quick. Throws `Unsupported`. */
  prepare(params: Params, device: Device): Recipe;
}

export interface Recipe {
  source: string;
  options: string[];
  /** Launch sizes depend on the built kernels' own limits. */
  plan(built: Built): Plan;
}

export type Built = Pick<Program, 'maxGroupSize'>;

export interface Plan {
  arrays: Record<string, ArraySpec>;
  /** One sample runs these once, in order. */
  steps: Step[];
  /** Where the steps do the work several times over: times are for one of them. */
  repeats?: number;
  /** What the algorithm must move and compute in that time. */
  bytes: number | null;
  flops: number | null;
  /** Other work done in that time, by the id of the metric that is its rate. */
  rates?: Record<string, number>;
  notes: string[];
  /** Judges the arrays after the steps ran once from the initial contents. Throws `WrongResult`. */
  check: ((arrays: DeviceArrays) => Checked) | null;
  /** Runs the real program once, after the check, for its answers. It may overwrite all but `in` arrays. */
  simulate?(device: CaseDevice): Simulated;
}

export interface Checked {
  metrics: Record<string, number>;
}

export interface Simulated extends Checked {
  notes: string[];
  figures: Figure[];
  /** Saved in place of the plan's own arrays. */
  outputs: Output[];
}

export interface Output extends ArrayFormat {
  name: string;
  scan(visit: (chunk: ElementArray) => void): void;
}

export class WrongResult extends Error {}

export interface ArraySpec extends ArrayFormat {
  /** It may hold more elements than the shape; the rest is padding. */
  image?: ImageLayout;
  /** `out` and `scratch` are poisoned before the check; `inout` is restored before each sample. */
  use: 'in' | 'out' | 'inout' | 'scratch';
  fill?: Fill;
}

export interface Fill {
  /** Equal keys promise equal contents, so that cases can share an upload. */
  key: string;
  write: (chunk: ElementArray, first: number) => void;
}

export interface Step extends LaunchShape {
  /** A string names one of the plan's arrays. */
  args: (string | Exclude<Argument, { memory: unknown }>)[];
}

export interface DeviceArrays {
  /** Reads an array piece by piece, so that the host never holds a second copy. */
  scan(name: string, visit: (chunk: ElementArray, first: number) => void): void;
}

export interface CaseDevice extends DeviceArrays {
  write(name: string, write: Fill['write']): void;
  /** Runs the steps and waits for them. */
  run(steps: Step[]): void;
}
