import { InvalidArgumentError, Option } from 'commander';
import { InputError } from '../model/errors.ts';
import { DEFAULT_TIMEOUT_SECONDS, MAX_TIMEOUT_SECONDS } from '../model/results/run.ts';
import { parseNumber } from '../model/workloads/axes.ts';
import type { AxisValues } from '../model/workloads/workload.ts';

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

export function timeoutOption(): Option {
  const description = `stop a build or a kernel that takes longer (default: ${DEFAULT_TIMEOUT_SECONDS})`;
  return new Option('--timeout <seconds>', description).argParser(timeoutSeconds);
}

export function between(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = parseNumber(text);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

export function energyOption(): Option {
  return new Option('--energy', "also measure a launch's energy, on an NVIDIA card; about 0.6 s more a round");
}
