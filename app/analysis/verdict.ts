import type { Judgement } from '../model/comparison.ts';
import type { Device } from '../model/device.ts';
import type { Seconds } from '../model/result.ts';
import { logError, studentT95 } from './statistics.ts';

export interface Side {
  seconds: Pick<Seconds, 'median' | 'rounds'>;
  deviceKind: Device['kind'];
}

const MIN_ROUNDS = 3;

/** A difference counts only when its whole interval lies beyond this factor. */
const LEAST_EFFECT = 1.02;

/** `same` promises that the difference is within this factor, beyond the drift allowed. */
const SAME_WITHIN = 1.05;

/** How far a whole run's log time strays without its rounds showing it. A CPU shares its memory with everything. */
const DRIFT_BETWEEN_RUNS: Record<Device['kind'], number> = { cpu: 0.12, gpu: 0.015, accelerator: 0.015 };

/** Judges the candidate against the baseline. Cases of one run were interleaved, so they share its drift. */
export function judge(baseline: Side, candidate: Side, { sameRun }: { sameRun: boolean }): Judgement {
  const speedup = baseline.seconds.median / candidate.seconds.median;
  const sides = [baseline, candidate];
  if (sides.some(({ seconds }) => seconds.rounds.length < MIN_ROUNDS)) {
    return { speedup, interval: null, verdict: 'inconclusive' };
  }

  const errors = sides.map(({ seconds }) => logError(seconds.rounds));
  const variance = errors.reduce((sum, { standardError }) => sum + standardError ** 2, 0);
  const welchTerms = errors.reduce((sum, error) => sum + error.standardError ** 4 / error.degreesOfFreedom, 0);
  const noise = variance > 0 ? studentT95(variance ** 2 / welchTerms) * Math.sqrt(variance) : 0;
  const drift = sameRun
    ? 0
    : 1.96 * Math.hypot(...sides.map(({ deviceKind }) => DRIFT_BETWEEN_RUNS[deviceKind] / Math.SQRT2));

  const margin = Math.exp(Math.hypot(noise, drift));
  const interval: [number, number] = [speedup / margin, speedup * margin];
  if (interval[0] > LEAST_EFFECT) return { speedup, interval, verdict: 'faster' };
  if (interval[1] < 1 / LEAST_EFFECT) return { speedup, interval, verdict: 'slower' };
  const isSame = Math.abs(Math.log(speedup)) + noise <= Math.log(SAME_WITHIN) + drift / 2;
  return { speedup, interval, verdict: isSame ? 'same' : 'inconclusive' };
}
