import { formatMetric, formatParams, plural } from '../../model/format.ts';
import { headlineOf, headlineRateOf } from '../../model/results/metrics.ts';
import { estimateOf, TIME_METRIC, type TimedResult } from '../../model/results/result.ts';
import { formatRatio, listOf, shareOf } from '../../model/wording.ts';
import { varyingIds } from '../../model/workloads/axes.ts';
import type { Answer } from '../../model/workloads/study.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import { isBeyondChance, type TimedCase } from '../compare/contrast.ts';
import { hasRate, judgeCases } from '../compare/matching.ts';
import { rankingsOf, type Ranking } from '../ranking/ranking.ts';
import { geometricMean } from '../statistics/statistics.ts';
import { nounOf } from './effects.ts';
import { flagged } from './warnings.ts';

const MAX_PROBLEM_SENTENCES = 3;
const MAX_NAMED_TIES = 2;

interface Names {
  problem(result: TimedResult): string;
  variant(result: TimedResult): string;
  figure(result: TimedResult): string;
}

function describeRanking({ leader, rivals, isDecided }: Ranking, names: Names): Answer {
  const scope = names.problem(leader) && `for ${names.problem(leader)}, `;
  const [variant, figure] = [names.variant(leader), names.figure(leader)];
  if (rivals.every(({ verdict }) => verdict === 'same')) {
    const variants = shareOf(rivals.length + 1, rivals.length + 1, 'variant');
    return { kind: 'no-effect', text: `${scope}${variants} are equally fast, at about ${figure}.` };
  }
  if (!isDecided) {
    return { kind: 'unclear', text: `${scope}no variant is clearly fastest; the best figure measured is ${figure}.` };
  }
  const ties = rivals.filter(({ verdict }) => verdict !== 'slower').map(({ result }) => names.variant(result));
  if (ties.length === 0) {
    const [{ result: rival, speedup }] = rivals;
    const lead = `${formatRatio(1 / speedup)} as fast as ${rivals.length > 1 ? 'the next, ' : ''}${flagged(names.variant(rival), rival)}`;
    return { kind: 'best', text: `${scope}the fastest variant is ${variant} at ${figure}, ${lead}.` };
  }
  const tied = ties.length > MAX_NAMED_TIES ? `${ties.length} of the other ${rivals.length}` : listOf(ties, 'or');
  return {
    kind: 'best',
    text: `${scope}the lead goes to ${variant} at ${figure}, but it cannot be told from ${tied}.`,
  };
}

/** Of many problems, names the variant that is beaten in the fewest. */
function describeAllRounder(rankings: Ranking[], names: Names): Answer {
  const decided = rankings.filter(({ isDecided }) => isDecided);
  if (!isBeyondChance(decided.length, rankings.length)) {
    const problems = plural(rankings.length, 'problem');
    return rankings.every(({ rivals }) => rivals.every(({ verdict }) => verdict === 'same'))
      ? { kind: 'no-effect', text: `all variants are equally fast in each of the ${problems}.` }
      : { kind: 'unclear', text: `no variant is clearly fastest over the ${problems}.` };
  }
  const unbeaten = decided.flatMap(({ leader, rivals }) => [
    { result: leader, speedup: 1 },
    ...rivals.filter(({ verdict }) => verdict !== 'slower'),
  ]);
  const [first, ...others] = [...Map.groupBy(unbeaten, ({ result }) => names.variant(result))]
    .map(([variant, places]) => ({ variant, count: places.length, pace: geometricMean(places.map((p) => p.speedup)) }))
    .sort((a, b) => b.count - a.count || b.pace - a.pace);
  const problems = shareOf(first.count, decided.length, 'problem');
  const share = decided.length < rankings.length ? `${problems} where variants differ` : problems;
  if (first.count <= decided.length / 2) {
    return { kind: 'best', text: `the best variant depends on the problem: none leads in more than ${share}.` };
  }
  const equals = others.filter(({ count }) => count === first.count).map(({ variant }) => variant);
  const named = equals.length > MAX_NAMED_TIES ? `${equals.length} other variants` : listOf(equals);
  const tail = equals.length > 0 ? ` The same holds for ${named}.` : '';
  return {
    kind: 'best',
    text: `the safest choice is ${first.variant}: it leads, or cannot be told from the leader, in ${share}.${tail}`,
  };
}

/** The highest headline rate, which unlike a time can be compared across problems. */
function describePeak(workload: WorkloadInfo, cases: TimedCase[], names: Names): Answer[] {
  const rate = headlineRateOf(workload);
  if (!rate) return [];
  const [peak, ...others] = cases
    .filter((each) => hasRate(each, rate))
    .sort((a, b) => b.result.metrics[rate.id] - a.result.metrics[rate.id]);
  const ties = others.filter((other) => judgeCases(peak, other, rate, cases.length).verdict !== 'slower').length;
  if (!isBeyondChance(others.length - ties, others.length)) return [];
  const where = `${names.problem(peak.result)} ${names.variant(peak.result)}`.trim();
  const cached = peak.result.fitsInCache && !peak.run.request.flushCache ? ', which may fit in cache' : '';
  const tied = ties > 0 ? `; ${plural(ties, 'other case')} cannot be told from it` : '';
  return [
    {
      kind: 'best',
      text: `the highest ${nounOf(rate)} is ${names.figure(peak.result)}, with ${where}${cached}${tied}.`,
    },
  ];
}

/** The best variant among the cases of one device. */
export function bestStatements(workload: WorkloadInfo, cases: TimedCase[]): Answer[] {
  const results = cases.map(({ result }) => result);
  const problemAxes = varyingIds(workload, results, 'problem');
  const variantAxes = varyingIds(workload, results, 'variant');
  const headline = headlineOf(workload, results);
  const names: Names = {
    problem: ({ params }) => formatParams(params, problemAxes),
    variant: ({ params }) => formatParams(params, variantAxes),
    figure(result) {
      const estimate = estimateOf(result, headline);
      const figure = estimate
        ? formatMetric(estimate.value, headline)
        : formatMetric(result.seconds.median, TIME_METRIC);
      return flagged(figure, result);
    },
  };
  const rankings = rankingsOf(cases[0].run, workload, results).filter(({ rivals }) => rivals.length > 0);
  if (rankings.length === 0) return describePeak(workload, cases, names);
  if (rankings.length <= MAX_PROBLEM_SENTENCES) return rankings.map((ranking) => describeRanking(ranking, names));
  return [describeAllRounder(rankings, names), ...describePeak(workload, cases, names)];
}
