import { sum } from '../../model/lists.ts';
import type { Judgement } from '../../model/results/comparison.ts';
import type { TimedResult } from '../../model/results/result.ts';
import type { AxisValue, Metric } from '../../model/workloads/workload.ts';
import { warningsOfAll, type Warned } from '../findings/warnings.ts';
import { geometricMean } from '../statistics/statistics.ts';
import { judgeCases, partnerFinder, type Case, type MatchRule } from './matching.ts';

export type TimedCase = Case<TimedResult>;

/** Two values of an axis, or two devices, over the pairs of cases that differ in nothing else. */
export interface Contrast extends Warned {
  winner: AxisValue;
  loser: AxisValue;
  pairs: number;
  /** The winner's lead in each pair that it measurably won, and the loser's in each that it won. */
  wins: number[];
  losses: number[];
  same: number;
  /** Over all pairs, whatever their verdicts: for ranking only. */
  typicalLead: number;
}

/** One verdict in twenty is allowed to be chance, so among many pairs it takes several to show an effect. */
export function isBeyondChance(verdicts: number, pairs: number): boolean {
  return verdicts >= (pairs <= 2 ? 1 : 1 + pairs / 10);
}

function contrastOf(reference: AxisValue, other: AxisValue, judgements: (Judgement & Warned)[]): Contrast {
  const ahead = judgements.filter(({ verdict }) => verdict === 'slower').map(({ speedup }) => 1 / speedup);
  const behind = judgements.filter(({ verdict }) => verdict === 'faster').map(({ speedup }) => speedup);
  const lead = 1 / geometricMean(judgements.map(({ speedup }) => speedup));
  const counts = {
    pairs: judgements.length,
    same: judgements.filter(({ verdict }) => verdict === 'same').length,
    warnings: warningsOfAll(judgements),
  };
  return (ahead.length - behind.length || lead - 1) >= 0
    ? { winner: reference, loser: other, wins: ahead, losses: behind, typicalLead: lead, ...counts }
    : { winner: other, loser: reference, wins: behind, losses: ahead, typicalLead: 1 / lead, ...counts };
}

/**
 * The leading group against each of the others. Judging every two groups would be quadratic, so a first pass
 * against the largest group finds the leader.
 */
export function contrastsWithLeader(
  groups: Map<AxisValue, TimedCase[]>,
  rule: MatchRule,
  rate: Metric | null,
): Contrast[] {
  const against = (reference: AxisValue): Contrast[] => {
    const partnersOf = partnerFinder(groups.get(reference) ?? [], rule);
    return [...groups].flatMap(([value, cases]) => {
      if (value === reference) return [];
      const judgements = cases.flatMap((each) =>
        partnersOf(each).map((partner) => ({
          ...judgeCases(partner, each, rate, groups.size),
          warnings: warningsOfAll([partner.result, each.result]),
        })),
      );
      return judgements.length > 0 ? contrastOf(reference, value, judgements) : [];
    });
  };
  if (groups.size < 2) return [];
  const [largest] = [...groups].reduce((most, group) => (group[1].length > most[1].length ? group : most));
  const first = against(largest);
  const [leading] = first.filter(({ loser }) => loser === largest).sort((a, b) => b.typicalLead - a.typicalLead);
  return leading && groups.size > 2 ? against(leading.winner) : first;
}

export function tallyOf(contrasts: readonly Contrast[]): { pairs: number; same: number; differing: number } {
  return {
    pairs: sum(contrasts, ({ pairs }) => pairs),
    same: sum(contrasts, ({ same }) => same),
    differing: sum(contrasts, ({ wins, losses }) => wins.length + losses.length),
  };
}

/** The largest contrast that chance does not explain. */
export function strongestContrast(contrasts: readonly Contrast[]): Contrast | undefined {
  const all = tallyOf(contrasts);
  // An axis with many values has many contrasts of one or two pairs, and one of those will differ by chance.
  const isCredible = ({ wins, pairs }: Contrast): boolean =>
    isBeyondChance(wins.length, pairs) && (wins.length > 2 || isBeyondChance(all.differing, all.pairs));
  return contrasts.filter(isCredible).sort((a, b) => b.typicalLead - a.typicalLead)[0];
}
