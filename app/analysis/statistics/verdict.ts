import type { Device } from '../../model/devices/device.ts';
import { sum } from '../../model/lists.ts';
import type { Judgement, Verdict } from '../../model/results/comparison.ts';
import { areTimedAlike, overheadShare, type Side } from './overhead.ts';
import { logError, studentT95 } from './statistics.ts';

/** Fewer rounds than this say too little about their own spread. */
export const MIN_ROUNDS = 5;

/** A difference counts only when its whole interval lies beyond this factor. */
const LEAST_EFFECT = 1.02;

/** `same` promises that the whole interval is within this factor. */
const SAME_WITHIN = 1.05;

/**
 * The standard deviation of log time between runs, which a run's own rounds do not show. Other programs disturb
 * a CPU more.
 */
const DRIFT_BETWEEN_RUNS: Record<Device['kind'], number> = { cpu: 0.12, gpu: 0.015, accelerator: 0.015 };

interface Setting {
  /** Cases of one run were interleaved, so they share its drift. */
  sameRun: boolean;
  /** How many cases the baseline was picked from for being the fastest, which it may have been by luck. */
  pickedFrom?: number;
}

/**
 * Corrects for multiple comparisons: a fit to Tukey's range over Student's t keeps the 5 % error rate over all
 * pairs.
 */
function widening(pickedFrom: number): number {
  return 1 + 0.65 * Math.log(Math.max(2, pickedFrom) / 2);
}

export function judge(baseline: Side, candidate: Side, { sameRun, pickedFrom = 2 }: Setting): Judgement {
  const sides = [baseline, candidate];
  const [before, after] = sides.map(({ seconds, work = 1 }) => seconds.median / work);
  const speedup = before / after;
  const unjudged = { speedup, interval: null, verdict: 'inconclusive' } as const;
  if (sides.some(({ seconds }) => seconds.rounds.length < MIN_ROUNDS))
    return { ...unjudged, obstacle: 'too-few-rounds' };
  if (!areTimedAlike(baseline, candidate)) return { ...unjudged, obstacle: 'sampled-differently' };

  const errors = sides.map(({ seconds }) => logError(seconds.rounds));
  const variance = sum(errors, ({ standardError }) => standardError ** 2);
  const welchTerms = sum(errors, (error) => error.standardError ** 4 / error.degreesOfFreedom);
  const noise = variance > 0 ? studentT95(variance ** 2 / welchTerms) * Math.sqrt(variance) : 0;
  const drift = sameRun
    ? 0
    : 1.96 * Math.hypot(...sides.map(({ deviceKind }) => DRIFT_BETWEEN_RUNS[deviceKind] / Math.SQRT2));

  const margin = Math.exp(Math.hypot(noise * widening(pickedFrom), drift));
  const interval: [number, number] = [
    (speedup / margin) * (1 - overheadShare(baseline, candidate)),
    (speedup * margin) / (1 - overheadShare(candidate, baseline)),
  ];
  const verdict = verdictOf(interval);
  // Noise and drift alone put the ends margin² apart.
  const isTooShort = verdict === 'inconclusive' && interval[1] / interval[0] > margin ** 4;
  return { speedup, interval, verdict, ...(isTooShort && { obstacle: 'too-short' }) };
}

export const isNegligible = ([low, high]: [number, number]): boolean => low >= 1 / SAME_WITHIN && high <= SAME_WITHIN;

export function verdictOf([low, high]: [number, number]): Verdict {
  if (low > LEAST_EFFECT) return 'faster';
  if (high < 1 / LEAST_EFFECT) return 'slower';
  return isNegligible([low, high]) ? 'same' : 'inconclusive';
}
