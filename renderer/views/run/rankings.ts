import type { Ranking } from '../../../app/analysis/ranking/ranking.ts';

export interface Standing {
  /** The leader's time over this case's: 1 for the leader. */
  pace: number;
  isUnbeaten: boolean;
}

/** By result index, for the cases that have a rival. */
export function standingsOf(rankings: Ranking[]): Map<number, Standing> {
  const contested = rankings.filter(({ entrants }) => entrants.length > 1);
  return new Map(
    contested.flatMap(({ entrants, unbeaten, isJudged }) =>
      entrants.map((result) => [
        result.index,
        { pace: entrants[0].seconds.median / result.seconds.median, isUnbeaten: isJudged && unbeaten.includes(result) },
      ]),
    ),
  );
}
