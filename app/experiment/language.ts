import type { Device } from '../model/devices/device.ts';
import type { ArgumentInfo, Problem } from '../model/experiments/experiment.ts';
import type { Axis, AxisValues, Params } from '../model/workloads/workload.ts';
import type { Built, DeviceArrays, Plan, Recipe } from '../plan/workload.ts';
import type { TypedArray } from './bind/arrays.ts';
import type { ProgramInputs } from './bind/inputs.ts';
import type { Refill } from './bind/fill-order.ts';
import type { CaseProgram, Supplied, Which } from './bind/program.ts';
import type { Checks } from './check/checks.ts';
import type { DataFiles } from './file/data-files.ts';
import type { Files } from './file/files.ts';
import type { SpecReader } from './file/reader.ts';
import type { Settings } from './file/settings.ts';

/** One program of an experiment: its own, or its reference. */
export interface Parts {
  files: Files;
  data: DataFiles;
  reader: SpecReader;
  settings: Settings;
  inputs: ProgramInputs;
  which: Which;
  supplied?: (params: Params, language: Language) => Supplied | undefined;
}

/** A built case, with its steps once each. */
export interface BoundCase
  extends
    Pick<Plan, 'arrays' | 'steps' | 'outputs' | 'isUntrusted' | 'localBytes' | 'keepsState'>,
    Pick<Checks, 'own'> {
  notes: string[];
  /** Those that only the built program can tell. */
  warnings?: string[];
  /** The arrays as the experiment file describes them, and how to read them so. */
  logical: Record<string, TypedArray>;
  view: (device: DeviceArrays) => DeviceArrays;
}

export type { Refill };

export type Compiled = Pick<Recipe, 'source' | 'options'>;

/** What differs between kernels that go to the driver as they are, and Brook. */
export interface Language {
  /** Axes that it adds, or that it knows better than the file does. */
  readonly axes: Axis[];
  /** Whether a variant is checked against the first, where nothing else checks it. */
  readonly comparesVariants: boolean;
  /** The values of its axes. `others` has those of the rest. */
  defaults(others: AxisValues): AxisValues;
  /** What a search tries, where that is more. */
  searched(devices: Device[]): AxisValues;
  /** Parameters that may take the value of their own name. */
  scalars(): string[];
  parametersOf(params: Params): Omit<ArgumentInfo, 'spec'>[];
  programOf(params: Params): CaseProgram;
  workItems(params: Params): number;
  /** Without a device, source that suits any. */
  buildOf(params: Params, device?: Device): Compiled;
  /** Throws for a mistake. Gives the arrays, unless only a compiler can tell their types. */
  preflight(params: Params): Record<string, TypedArray> | null;
  /** Mistakes in kernels that the case does not launch, where those do not fail its build. */
  problemsElsewhere?(params: Params): Problem[];
  /** What in the source gives reason to doubt the case's figure. */
  warnings(params: Params): string[];
  /** Throws `Unsupported`. */
  prepare(
    params: Params,
    device: Device,
  ): Compiled & Pick<Recipe, 'origins'> & { bind: (built: Built, refill?: Refill) => BoundCase };
}
