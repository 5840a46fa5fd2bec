// What the verdicts on several pairs of cases come to.
import type { Judgement } from '../../model/results/comparison.ts';
import { warningsOfAll, type Warned } from '../findings/warnings.ts';
import { isNegligible } from '../statistics/verdict.ts';

/** An interval whose ends are more times apart than this could hide a difference that matters. */
const NOISY_SPAN = 1.6;
const LARGE_EFFECT = 1.25;

/** `where` has the names of the values that tell the pair from the others, such as `vector width 4`. */
export type Judged = Judgement & Warned & { where?: string[] };

/** Why there is no verdict. */
export type Doubt = NonNullable<Judgement['obstacle']> | 'noisy' | 'close';

export interface Tendency extends Warned {
  verdict: Judgement['verdict'] | 'mixed';
  pairs: Judged[];
  /** Those of the pairs that the verdict rests on. */
  evidence: Judged[];
  doubt: Doubt;
}

/** One verdict in twenty is allowed to be chance, so among many pairs it takes several to show an effect. */
export function isBeyondChance(verdicts: number, pairs: number): boolean {
  return verdicts >= (pairs <= 2 ? 1 : 1 + pairs / 10);
}

/** A large difference of three times its own margin is no chance, however many pairs were tried. */
export function isBeyondDoubt({ speedup, interval }: Judgement): boolean {
  const gap = Math.abs(Math.log(speedup));
  return !!interval && gap > Math.log(LARGE_EFFECT) && gap > 1.5 * Math.log(interval[1] / interval[0]);
}

/** The pairs with this verdict, less those that chance may explain. */
export function believed<Pair extends Judgement>(pairs: Pair[], wanted: 'faster' | 'slower'): Pair[] {
  const own = pairs.filter(({ verdict }) => verdict === wanted);
  return isBeyondChance(own.length, pairs.length) ? own : own.filter(isBeyondDoubt);
}

function doubtOf({ obstacle, interval }: Judgement): Doubt {
  return obstacle ?? (!interval || interval[1] / interval[0] > NOISY_SPAN ? 'noisy' : 'close');
}

/** The commonest doubt. Pairs count as close only where most of them are. */
export function commonDoubt(pairs: Judgement[]): Doubt {
  const others = pairs.map(doubtOf).filter((doubt) => doubt !== 'close');
  const [commonest] = [...Map.groupBy(others, String).values()].sort((a, b) => b.length - a.length);
  return commonest && 2 * others.length >= pairs.length ? commonest[0] : 'close';
}

/** `allowsForChance` ignores as few verdicts as chance would give among so many pairs. */
export function tendencyOf(pairs: Judged[], allowsForChance = true): Tendency {
  const [wins, losses] = (['faster', 'slower'] as const).map((wanted) =>
    allowsForChance ? believed(pairs, wanted) : pairs.filter(({ verdict }) => verdict === wanted),
  );
  const of = (verdict: Tendency['verdict'], evidence: Judged[]): Tendency => ({
    verdict,
    pairs,
    evidence,
    doubt: commonDoubt(pairs),
    warnings: warningsOfAll(pairs),
  });
  if (wins.length > 0) return losses.length > 0 ? of('mixed', [...wins, ...losses]) : of('faster', wins);
  if (losses.length > 0) return of('slower', losses);
  const areAlike = pairs.every(({ interval, obstacle }) => interval && !obstacle && isNegligible(interval));
  return of(areAlike ? 'same' : 'inconclusive', pairs);
}

export const isDecided = ({ verdict }: Pick<Tendency, 'verdict'>): boolean =>
  verdict !== 'same' && verdict !== 'inconclusive';
