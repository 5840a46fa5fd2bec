// A CPU device shares its cores with every other program, and a busy neighbour can triple a time.
import type { Judgement } from '../../model/results/comparison.ts';
import type { Seconds } from '../../model/results/result.ts';
import { median } from './statistics.ts';
import { judge, verdictOf } from './verdict.ts';
import { type Side } from './overhead.ts';

/** Below this, the allowance for drift covers it. */
const NOTICEABLE = 0.1;

/** A sample this long spans many time slices, so it is stretched by just its share of the waiting. */
const LONG_SECONDS = 0.01;

export function isContended({ contention }: Pick<Seconds, 'contention'>): boolean {
  return contention !== undefined && median(contention) > NOTICEABLE;
}

/** Short kernels also wait for Weir's own thread, so only long ones show other programs for certain. */
export function wasSlowedByOthers(seconds: Seconds): boolean {
  return seconds.median >= LONG_SECONDS && isContended(seconds);
}

function withoutWaiting(side: Side): Side {
  if (!side.seconds.contention?.some((share) => share > 0)) return side;
  const rounds = side.seconds.rounds.map((time, round) => time / (1 + (side.seconds.contention?.[round] ?? 0)));
  return { ...side, seconds: { ...side.seconds, median: median(rounds), rounds } };
}

export interface CorrectedJudgement extends Judgement {
  /** Where the speed-up is not that of the measured times: each side's time without its waiting, if it had any. */
  correctedSeconds?: (number | null)[];
}

/**
 * Judges separate runs on one CPU, of which at least one had to wait for its cores. Long samples are compared
 * with the waiting taken out. Short ones may have felt all of it or none, so their interval spans both.
 */
export function judgeContended(baseline: Side, candidate: Side): CorrectedJudgement {
  const setting = { sameRun: false };
  const sides = [withoutWaiting(baseline), withoutWaiting(candidate)] as const;
  const corrected = judge(...sides, setting);
  if (sides.every(({ seconds }) => seconds.median >= LONG_SECONDS)) {
    const hadNone = (side: Side): boolean => side === baseline || side === candidate;
    return { ...corrected, correctedSeconds: sides.map((side) => (hadNone(side) ? null : side.seconds.median)) };
  }

  const measured = judge(baseline, candidate, setting);
  const { speedup, interval } = measured;
  if (!interval || !corrected.interval) return { ...(interval ? corrected : measured), speedup };
  const both: [number, number] = [
    Math.min(interval[0], corrected.interval[0]),
    Math.max(interval[1], corrected.interval[1]),
  ];
  return { ...measured, interval: both, verdict: verdictOf(both) };
}
