// The leading value of an axis against each of its others.
import { sum } from '../../model/lists.ts';
import type { AxisValue } from '../../model/workloads/workload.ts';
import { geometricMean } from '../statistics/statistics.ts';
import type { TimedCase } from './matching.ts';
import { isBeyondChance, isBeyondDoubt, isDecided, tendencyOf, type Judged, type Tendency } from './tendency.ts';

/** Over the pairs of cases that differ in nothing else, with the winner as their candidate. */
export interface Contrast extends Tendency {
  winner: AxisValue;
  loser: AxisValue;
  /** Over all pairs, whatever their verdicts: for ranking only. */
  typicalLead: number;
}

const byLead = (a: Contrast, b: Contrast): number => b.typicalLead - a.typicalLead;

/** Judging every two groups would be quadratic, so a first pass against the largest group finds the leader. */
export function contrastsWithLeader(
  groups: Map<AxisValue, TimedCase[]>,
  judge: (baselines: TimedCase[], candidates: TimedCase[]) => Judged[],
): Contrast[] {
  const contrastOf = (winner: AxisValue, loser: AxisValue): Contrast => {
    const pairs = judge(groups.get(loser) ?? [], groups.get(winner) ?? []);
    return { ...tendencyOf(pairs), winner, loser, typicalLead: geometricMean(pairs.map(({ speedup }) => speedup)) };
  };
  const against = (reference: AxisValue): Contrast[] =>
    [...groups.keys()].flatMap((value) => {
      const contrast = value !== reference && contrastOf(reference, value);
      if (!contrast || contrast.pairs.length === 0) return [];
      const balance = sum(contrast.pairs, ({ verdict }) => Number(verdict === 'faster') - Number(verdict === 'slower'));
      return (balance || contrast.typicalLead - 1) >= 0 ? contrast : contrastOf(value, reference);
    });
  if (groups.size < 2) return [];
  const [largest] = [...groups].reduce((most, group) => (group[1].length > most[1].length ? group : most));
  const first = against(largest);
  const [leading] = first.filter(({ loser }) => loser === largest).sort(byLead);
  return leading && groups.size > 2 ? against(leading.winner) : first;
}

/** The largest contrast that chance does not explain. */
export function strongestContrast(contrasts: readonly Contrast[]): Contrast | undefined {
  const all = contrasts.flatMap(({ pairs }) => pairs);
  const doManyDiffer = isBeyondChance(all.filter(isDecided).length, all.length);
  // An axis with many values has many contrasts of one or two pairs, and one of those will differ by chance.
  const isCredible = ({ evidence }: Contrast): boolean =>
    evidence.length > 2 || doManyDiffer || evidence.some(isBeyondDoubt);
  return contrasts.filter(isDecided).filter(isCredible).sort(byLead)[0];
}
