// What a tuning minimises: a case's time, or one of its readings.
import { formatMetric, formatSeconds } from '../../model/format.ts';
import { metricOfReading, readingFor, valuesOf } from '../../model/results/readings.ts';
import type { Seconds, TimedResult } from '../../model/results/result.ts';
import type { Objective, Score } from '../../model/results/tuning.ts';
import { summarise } from '../statistics/statistics.ts';

export type Costs = Pick<Seconds, 'median' | 'min' | 'rounds' | 'interval'>;

/** A case's rounds, in the objective's unit. */
export function costsOf({ seconds }: TimedResult, objective?: Objective): Costs {
  const reading = readingFor(objective);
  const values = reading ? valuesOf(reading.id, seconds.readings) : [];
  return values.length > 0 ? summarise(values.map((round) => [round])) : seconds;
}

export function scoreOf(result: TimedResult, objective: Objective | undefined): Score {
  return { seconds: result.seconds.median, cost: readingFor(objective) && costsOf(result, objective).median };
}

export const costIn = ({ seconds, cost }: Score): number => cost ?? seconds;

export function formatCost({ seconds, cost }: Score, objective: Objective | undefined): string {
  const reading = readingFor(objective);
  return reading && cost !== undefined ? formatMetric(cost, metricOfReading(reading)) : formatSeconds(seconds);
}

export const worseThan = (objective: Objective | undefined): string => (readingFor(objective) ? 'costlier' : 'slower');
