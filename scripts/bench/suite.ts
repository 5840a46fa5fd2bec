import { execFile } from 'node:child_process';
import { join } from 'node:path';
import type { Device } from '../../app/model/devices/device.ts';
import { isTimed, type TimedResult } from '../../app/model/results/result.ts';
import type { Run } from '../../app/model/results/run.ts';
import { packageRoot, weirHome } from '../../app/system/paths.ts';
import { readRegistry, register } from '../../app/workbench/devices/registered-runtimes.ts';

export interface Settings {
  devices: Device[];
  /** A folder that is removed afterwards; the user's history is never touched. */
  scratch: string;
  babelstream?: string[];
  python: string;
  clfft: string;
  clpeak: string;
  mcxcl: string;
  cc: string;
  pairs?: number;
  /** Mutants of each subject. */
  count: number;
  seed: number;
  subject?: string[];
  /** A folder of further experiment files. */
  kernels?: string;
  /** No mutant is started after so long. */
  seconds?: number;
}

export interface Figure {
  what: string;
  measured: string;
  target?: string;
  isMet?: boolean;
}

export type Suite = (settings: Settings) => Promise<Figure[]>;

export function onEachDevice(measure: (device: Device, settings: Settings) => Promise<Figure[]>): Suite {
  return async (settings) => {
    const figures: Figure[] = [];
    for (const device of settings.devices) figures.push(...(await measure(device, settings)));
    return figures;
  };
}

export function ratioFigure(what: string, ratio: number, least: number): Figure {
  return { what, measured: `${ratio.toFixed(3)}×`, target: `≥ ${least.toFixed(2)}×`, isMet: ratio >= least };
}

export function settingsFlags(axes: Record<string, string | number>): string[] {
  return Object.entries(axes).flatMap(([axis, values]) => ['--set', `${axis}=${values}`]);
}

/** Runs use a data folder of their own, which must know the runtimes that the user added. */
export function copyRegistrations(home: string): void {
  for (const registration of readRegistry(weirHome()).registrations) register(home, registration);
}

interface RunOptions {
  root?: string;
  env?: NodeJS.ProcessEnv;
}

/** `weir run`, as a user would call it. A failed case is an error: a wrong result has no speed. */
export function weirRun(device: Device, args: string[], scratch: string, options: RunOptions = {}): Promise<Run> {
  const command = [
    join(options.root ?? packageRoot, 'dist', 'cli.js'),
    'run',
    ...args,
    '--device',
    device.id,
    '--json',
  ];
  const env = { ...process.env, WEIR_HOME: join(scratch, 'home'), ...options.env };
  return new Promise((resolve, reject) => {
    execFile(process.execPath, command, { env, maxBuffer: 2 ** 30 }, (error, stdout) => {
      if (!error) return resolve(JSON.parse(stdout) as Run);
      const causes = stdout.match(/"message": ".*/g) ?? [];
      reject(new Error([error.message, ...causes].join('\n')));
    });
  });
}

export async function timedCases(
  device: Device,
  workload: string,
  axes: Record<string, string | number>,
  scratch: string,
): Promise<TimedResult[]> {
  return (await weirRun(device, [workload, ...settingsFlags(axes)], scratch)).results.filter(isTimed);
}
