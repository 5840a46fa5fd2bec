import { MIN_ROUNDS } from '../../analysis/statistics/verdict.ts';
import type { Seconds } from '../../model/results/result.ts';

/** How long a case is sampled. */
export interface Policy {
  /** Every case gets these, however slow it is: fewer cannot carry a verdict. */
  minRounds: number;
  maxRounds: number;
  /** Sampling in one round. */
  roundSeconds: number;
  /** For all of a case's rounds after the first, refilling its arrays included. */
  budgetSeconds: number;
  /** The interval's half-width, relative to the median, that is good enough. */
  precision: number;
}

export function policyFor(quick: boolean | undefined): Policy {
  return quick
    ? { minRounds: MIN_ROUNDS, maxRounds: 10, roundSeconds: 0.02, budgetSeconds: 0.25, precision: 0.03 }
    : { minRounds: MIN_ROUNDS + 1, maxRounds: 20, roundSeconds: 0.04, budgetSeconds: 0.4, precision: 0.01 };
}

/** A search only has to find the contenders. The final that ranks them stops on verdicts, not on precision. */
export function tuningPolicies(quick: boolean | undefined): Record<'search' | 'final', Policy> {
  const ordinary = policyFor(quick);
  const looks = quick ? 2 : 3;
  return {
    search: { ...ordinary, minRounds: looks, maxRounds: looks, roundSeconds: ordinary.roundSeconds / 2 },
    final: { ...ordinary, minRounds: quick ? MIN_ROUNDS : 2 * MIN_ROUNDS, maxRounds: quick ? 10 : 30 },
  };
}

/** For the two versions of a case together. They stop on a clear verdict, not on precision. */
export interface PairedPolicy extends Omit<Policy, 'precision'> {
  /** A long kernel or a busy machine spends the budget on a few noisy rounds. Then it goes on for one of these. */
  extension: { rounds: number; seconds: number };
}

export function pairedPolicy(quick: boolean | undefined, caseCount: number): PairedPolicy {
  const shared = { minRounds: 2 * MIN_ROUNDS, maxRounds: 1000, roundSeconds: 0.03 };
  return quick
    ? { ...shared, budgetSeconds: Math.max(0.5, 1 / caseCount), extension: { rounds: 10, seconds: 3 } }
    : { ...shared, budgetSeconds: Math.max(2, 12 / caseCount), extension: { rounds: 60, seconds: 20 } };
}

/** A CPU's launch may or may not include waking a thread, which takes many times this. Nothing finer is worth more rounds. */
export const CPU_RESOLUTION_SECONDS = 0.2e-6;

export function stopReason(
  policy: Policy,
  timing: Pick<Seconds, 'median' | 'interval' | 'rounds'>,
  spentSeconds: number,
  resolutionSeconds = 0,
): Seconds['stopped'] {
  const { median, interval, rounds } = timing;
  if (rounds.length < policy.minRounds || !interval) return 'unfinished';
  if ((interval[1] - interval[0]) / 2 <= policy.precision * median) return 'precision';
  if ((interval[1] - interval[0]) / 2 <= resolutionSeconds) return 'budget';
  return rounds.length >= policy.maxRounds || spentSeconds >= policy.budgetSeconds ? 'budget' : 'unfinished';
}
