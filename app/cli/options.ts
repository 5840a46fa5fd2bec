import { existsSync } from 'node:fs';
import { InvalidArgumentError, type Command } from 'commander';
import { InputError, unlessThrown } from '../model/errors.ts';
import type { Flag } from '../model/flags.ts';
import { OPTIONAL_READINGS } from '../model/results/readings.ts';
import { DEFAULT_TIMEOUT_SECONDS, MAX_TIMEOUT_SECONDS, type RunRequest } from '../model/results/run.ts';
import { parseNumber } from '../model/workloads/axes.ts';
import { isPowerOfTwo, readValueList, type Reading } from '../model/workloads/value-lists.ts';
import type { Axis, AxisValues } from '../model/workloads/workload.ts';
import { resolveWorkload, sweepOf } from '../workbench/schedule/planning.ts';
import { flagsOf } from './experiment-flags.ts';
import { tell } from './output.ts';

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

/** The kind of number that people sweep: a small or a round one, or one beside a power of two. */
const isRound = (value: number): boolean =>
  value < 10 || value % 10 === 0 || value % 8 === 0 || [value - 1, value + 1].some(isPowerOfTwo);

/** The kind of size that people write with commas: 65,537 or 999,983. */
const isNearPower = (size: number): boolean =>
  [2, 10].some((base) => Math.abs(size / base ** Math.round(Math.log(size) / Math.log(base)) - 1) < 1e-3);

/** A script cannot be asked. So `n=100,200` and `n=37,101` stay the lists that they were, and `n=65,537` is refused. */
function settle({ text, values, single }: Reading, axis?: Axis): string[] {
  if (single === undefined || axis?.role !== 'problem') return values;
  const [one, several] = [`${axis.id}=${single}`, `'${axis.id}=${values.join(', ')}'`];
  const numbers = values.map(Number);
  const isRising = numbers.every((value, at) => at === 0 || value > numbers[at - 1]);
  const isList =
    single.includes('.') ||
    (numbers.every(isRound) && !isPowerOfTwo(single)) ||
    (isRising && !isNearPower(Number(single)));
  if (!isList) throw new InputError(`Is ${axis.id}=${text} one value or ${values.length}? Write ${one} or ${several}.`);
  if (values.length === 2 || !numbers.every(isRound))
    tell(
      `${axis.id}=${text} is taken as ${values.length === 2 ? 'two' : values.length} values. For one, write ${one}.`,
    );
  return values;
}

/** The `--set` options for a workload or a file. An axis that is set twice gets the values of both. */
export function parseSettings(settings: string[], workload: string, flags?: Flag[]): AxisValues {
  const hasCommas = settings.some((setting) => setting.includes(','));
  // Planning reports a workload or an axis that is not there.
  const known = hasCommas
    ? unlessThrown(() => resolveWorkload({ ...sweepOf(workload, {}), flags }).info.axes, [], InputError)
    : [];
  const axes = new Map<string, string[]>();
  for (const setting of settings) {
    const [, name, text] = /^([^=]+)=(.*)$/s.exec(setting) ?? [];
    if (!name) throw new InputError(`--set takes AXIS=V1,V2, such as width=1,4; not "${setting}".`);
    const id = name.trim();
    const axis = known.find((each) => each.id === id);
    const isOneFile = axis?.kind === 'file' && existsSync(text);
    const values = isOneFile ? [text] : readValueList(text, axis).flatMap((reading) => settle(reading, axis));
    axes.set(id, [...(axes.get(id) ?? []), ...values]);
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
  const flags = flagsOf(options);
  const sweep = sweepOf(workload, parseSettings(set, workload, flags));
  if (flags && !sweep.file)
    throw new InputError(
      `${flags[0].name} goes with a kernel or an experiment file. Set an axis of ${workload} with --set.`,
    );
  const sweeps = [flags ? { ...sweep, flags } : sweep];
  return { sweeps, devices: device, quick, flushCache, readings, timeoutSeconds: timeout, label };
}
