// What a tuning minimises: a case's time, or its energy.
import { formatJoules, formatSeconds } from '../../model/format.ts';
import { readingFor, valuesOf } from '../../model/results/readings.ts';
import type { Seconds, TimedResult } from '../../model/results/result.ts';
import type { Objective, Reading } from '../../model/results/tuning.ts';
import { summarise } from '../statistics/statistics.ts';

export type Costs = Pick<Seconds, 'median' | 'min' | 'rounds' | 'interval'>;

/** A case's rounds, in seconds or in joules. */
export function costsOf({ seconds }: TimedResult, objective: Objective = 'time'): Costs {
  const reading = readingFor(objective);
  const values = reading ? valuesOf(reading.id, seconds.readings) : [];
  return values.length > 0 ? summarise(values.map((round) => [round])) : seconds;
}

export function readingOf({ seconds, metrics }: TimedResult): Reading {
  return { seconds: seconds.median, joules: metrics.joules };
}

export function costIn({ seconds, joules }: Reading, objective: Objective = 'time'): number {
  return (objective === 'energy' ? joules : undefined) ?? seconds;
}

export function formatCost({ seconds, joules }: Reading, objective: Objective = 'time'): string {
  return objective === 'energy' && joules !== undefined ? formatJoules(joules) : formatSeconds(seconds);
}
