import { InvalidArgumentError, Option, type Command } from 'commander';
import type { CompareRequest } from '../model/results/comparison.ts';
import { parseNumber } from '../model/workloads/axes.ts';

interface AxisChoice {
  axis: string;
  baseline: string;
  candidate?: string;
}

export interface ComparisonOptions {
  byDevice?: string;
  byAxis?: AxisChoice;
}

function axisChoice(text: string): AxisChoice {
  const match = /^([^=]+)=([^,]+)(?:,([^,]+))?$/.exec(text);
  if (!match) throw new InvalidArgumentError('Give AXIS=BASELINE or AXIS=BASELINE,OTHER, such as width=1,4.');
  return { axis: match[1].trim(), baseline: match[2], candidate: match[3] };
}

export function addComparisonOptions(command: Command): Command {
  return command
    .option('--by-device <baseline>', 'compare each other device with this one: an id or part of a name')
    .addOption(
      new Option('--by-axis <axis=baseline[,other]>', 'compare another value of an axis, or every other, with this one')
        .argParser(axisChoice)
        .conflicts('byDevice'),
    );
}

/** Undefined where neither option was given. */
export function chosenComparison(runs: string[], { byDevice, byAxis }: ComparisonOptions): CompareRequest | undefined {
  if (byAxis) return { by: 'axis', runs, ...byAxis };
  return byDevice === undefined ? undefined : { by: 'device', runs, baseline: byDevice };
}

function percentage(text: string): number {
  const value = parseNumber(text.replace(/\s*%$/, ''));
  if (!(value >= 0 && Number.isFinite(value))) throw new InvalidArgumentError('Give a percentage of 0 or more.');
  return value;
}

export function gateOption(): Option {
  return new Option(
    '--fail-if-slower <percent>',
    'exit with 1 if a case is slower by more than this, or newly fails',
  ).argParser(percentage);
}
