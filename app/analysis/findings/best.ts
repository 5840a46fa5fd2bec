import { formatMetric, formatParams, plural } from '../../model/format.ts';
import type { Judgement } from '../../model/results/comparison.ts';
import { headlineOf, headlineRateOf } from '../../model/results/metrics.ts';
import { estimateOf, TIME_METRIC } from '../../model/results/result.ts';
import { formatRatio, listOf, shareOf } from '../../model/wording.ts';
import { varyingAxes } from '../../model/workloads/axes.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import { isBeyondChance, type TimedCase } from '../compare/contrast.ts';
import { hasRate, judgeCases, projectionKey } from '../compare/matching.ts';
import { geometricMean } from '../statistics/statistics.ts';
import { nounOf, type Statement } from './effects.ts';
import { flagged } from './warnings.ts';

const MAX_PROBLEM_SENTENCES = 3;
const MAX_NAMED_TIES = 2;

/** The variants of one problem. Rivals are judged against the leader, the fastest of them first. */
interface Ranking {
  leader: TimedCase;
  rivals: (Judgement & { rival: TimedCase })[];
  /** The leader beat more rivals than chance explains. */
  isDecided: boolean;
}

interface Names {
  problem(each: TimedCase): string;
  variant(each: TimedCase): string;
  figure(each: TimedCase): string;
}

function rankingOf(variants: TimedCase[]): Ranking {
  const [leader, ...others] = variants.toSorted((a, b) => a.result.seconds.median - b.result.seconds.median);
  const rivals = others.map((rival) => ({ rival, ...judgeCases(leader, rival, null, variants.length) }));
  const beaten = rivals.filter(({ verdict }) => verdict === 'slower');
  return { leader, rivals, isDecided: isBeyondChance(beaten.length, rivals.length) };
}

function describeSearch({ leader, rivals, isDecided }: Ranking, names: Names): Statement {
  const scope = names.problem(leader) && `for ${names.problem(leader)}, `;
  const [variant, figure] = [names.variant(leader), names.figure(leader)];
  if (rivals.every(({ verdict }) => verdict === 'same')) {
    const variants = shareOf(rivals.length + 1, rivals.length + 1, 'variant');
    return { kind: 'no-effect', text: `${scope}${variants} are equally fast, at about ${figure}.` };
  }
  if (!isDecided) {
    return { kind: 'unclear', text: `${scope}no variant is clearly fastest; the best figure measured is ${figure}.` };
  }
  const ties = rivals.filter(({ verdict }) => verdict !== 'slower').map(({ rival }) => names.variant(rival));
  if (ties.length === 0) {
    const [{ rival, speedup }] = rivals;
    const lead = `${formatRatio(1 / speedup)} as fast as ${rivals.length > 1 ? 'the next, ' : ''}${names.variant(rival)}`;
    return { kind: 'best', text: `${scope}the fastest variant is ${variant} at ${figure}, ${lead}.` };
  }
  const tied = ties.length > MAX_NAMED_TIES ? `${ties.length} of the other ${rivals.length}` : listOf(ties, 'or');
  return {
    kind: 'best',
    text: `${scope}the lead goes to ${variant} at ${figure}, but it cannot be told from ${tied}.`,
  };
}

/** Of many problems, names the variant that is beaten in the fewest. */
function describeAllRounder(rankings: Ranking[], names: Names): Statement {
  const decided = rankings.filter(({ isDecided }) => isDecided);
  if (!isBeyondChance(decided.length, rankings.length)) {
    const problems = plural(rankings.length, 'problem');
    return rankings.every(({ rivals }) => rivals.every(({ verdict }) => verdict === 'same'))
      ? { kind: 'no-effect', text: `all variants are equally fast in each of the ${problems}.` }
      : { kind: 'unclear', text: `no variant is clearly fastest over the ${problems}.` };
  }
  const unbeaten = decided.flatMap(({ leader, rivals }) => [
    { rival: leader, speedup: 1 },
    ...rivals.filter(({ verdict }) => verdict !== 'slower'),
  ]);
  const [first, ...others] = [...Map.groupBy(unbeaten, ({ rival }) => names.variant(rival))]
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
function describePeak(workload: WorkloadInfo, cases: TimedCase[], names: Names): Statement[] {
  const rate = headlineRateOf(workload);
  if (!rate) return [];
  const [peak, ...others] = cases
    .filter((each) => hasRate(each, rate))
    .sort((a, b) => b.result.metrics[rate.id] - a.result.metrics[rate.id]);
  const ties = others.filter((other) => judgeCases(peak, other, rate, cases.length).verdict !== 'slower').length;
  if (!isBeyondChance(others.length - ties, others.length)) return [];
  const where = `${names.problem(peak)} ${names.variant(peak)}`.trim();
  const cached = peak.result.fitsInCache && !peak.run.request.flushCache ? ', which may fit in cache' : '';
  const tied = ties > 0 ? `; ${plural(ties, 'other case')} cannot be told from it` : '';
  return [
    { kind: 'best', text: `the highest ${nounOf(rate)} is ${names.figure(peak)}, with ${where}${cached}${tied}.` },
  ];
}

/** The best variant among the cases of one device. Only variants of the same problem ranking by time. */
export function bestStatements(workload: WorkloadInfo, cases: TimedCase[]): Statement[] {
  const results = cases.map(({ result }) => result);
  const varying = varyingAxes(workload.axes, results);
  const problemAxes = varying.filter(({ role }) => role === 'problem').map(({ id }) => id);
  const variantAxes = varying.filter(({ role }) => role === 'variant').map(({ id }) => id);
  const headline = headlineOf(workload, results);
  const names: Names = {
    problem: ({ result }) => formatParams(result.params, problemAxes),
    variant: ({ result }) => formatParams(result.params, variantAxes),
    figure({ result }) {
      const estimate = estimateOf(result, headline);
      const figure = estimate
        ? formatMetric(estimate.value, headline)
        : formatMetric(result.seconds.median, TIME_METRIC);
      return flagged(figure, result);
    },
  };
  const problems = [...Map.groupBy(cases, ({ result }) => projectionKey(result.params, problemAxes)).values()];
  const rankings = problems.filter((variants) => variants.length > 1).map(rankingOf);
  if (rankings.length === 0) return describePeak(workload, cases, names);
  if (rankings.length <= MAX_PROBLEM_SENTENCES) return rankings.map((ranking) => describeSearch(ranking, names));
  return [describeAllRounder(rankings, names), ...describePeak(workload, cases, names)];
}
