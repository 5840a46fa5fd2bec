import { InvalidArgumentError, type Command } from 'commander';
import { InputError } from '../model/errors.ts';
import { OPTIONAL_READINGS } from '../model/results/readings.ts';
import { DEFAULT_TIMEOUT_SECONDS, MAX_TIMEOUT_SECONDS, type RunRequest } from '../model/results/run.ts';
import { parseNumber } from '../model/workloads/axes.ts';
import type { AxisValues } from '../model/workloads/workload.ts';
import { sweepOf } from '../workbench/schedule/planning.ts';

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(text: string): number {
  const value = parseNumber(text);
  if (!Number.isSafeInteger(value) || value < 0) throw new InvalidArgumentError('Give a whole number.');
  return value;
}

export function timeoutSeconds(text: string): number {
  const seconds = parseNumber(text);
  if (seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS) return seconds;
  throw new InvalidArgumentError(`Give seconds, above 0 and up to ${MAX_TIMEOUT_SECONDS}.`);
}

/** An axis that is set twice gets the values of both. */
export function parseSettings(settings: string[]): AxisValues {
  const axes = new Map<string, string[]>();
  for (const setting of settings) {
    const [, name, values] = /^([^=]+)=(.*)$/s.exec(setting) ?? [];
    if (!name) throw new InputError(`--set takes AXIS=V1,V2, such as width=1,4; not "${setting}".`);
    const axis = name.trim();
    if (/\d,0\d\d\b/.test(values))
      throw new InputError(`Commas separate the values of ${axis}. Write a million as 1000000, 1_000_000 or 1e6.`);
    axes.set(axis, [...(axes.get(axis) ?? []), ...values.split(',').filter((value) => value.trim())]);
  }
  return Object.fromEntries(axes);
}

export function between(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = parseNumber(text);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

/** What `run` and `tune` both take. */
export interface RunOptions {
  device?: string[];
  set?: string[];
  quick?: boolean;
  flushCache?: boolean;
  timeout?: number;
  label?: string;
}

/** All of `RunOptions` from `flushCache` on. Each command describes the first three in its own words. */
export function addRunOptions(command: Command): Command {
  const timeout = `stop a build or a kernel that takes longer (default: ${DEFAULT_TIMEOUT_SECONDS})`;
  command.option('--flush-cache', 'empty the cache before each sample');
  for (const { flag, label, source, cost } of OPTIONAL_READINGS)
    command.option(`--${flag}`, `also measure a launch's ${label.toLowerCase()}, from ${source}; ${cost}`);
  return command.option('--timeout <seconds>', timeout, timeoutSeconds).option('--label <text>', 'a name for the run');
}

export function requestOf(workload: string, options: RunOptions): RunRequest {
  const { device = [], set = [], quick, flushCache, timeout, label } = options;
  const asked = OPTIONAL_READINGS.flatMap(({ id, flag }) => (flag in options ? id : []));
  const readings = asked.length > 0 ? asked : undefined;
  const sweeps = [sweepOf(workload, parseSettings(set))];
  return { sweeps, devices: device, quick, flushCache, readings, timeoutSeconds: timeout, label };
}
