import { formatParams } from '../../model/format.ts';
import { cached } from '../../model/lists.ts';
import {
  SIDES,
  type ComparedCase,
  type CompareRequest,
  type Comparison,
  type ComparisonRow,
  type Pairing,
  type UnmatchedCase,
} from '../../model/results/comparison.ts';
import { headlineRateOf } from '../../model/results/metrics.ts';
import { oldVersionOf } from '../../model/results/old-version.ts';
import { isTimed, TIME_METRIC } from '../../model/results/result.ts';
import type { Run } from '../../model/results/run.ts';
import { OUTCOME_PHRASES } from '../../model/wording.ts';
import type { Metric } from '../../model/workloads/workload.ts';
import { geometricMean } from '../statistics/statistics.ts';
import { differencesOf, type Pair } from './differences.ts';
import { hasRate, judgeCases, judgeVersions, partnerFinder, type Case } from './matching.ts';
import { matchupsOf, type Matchup } from './matchups.ts';
import { sourceChangesOf, type SourceLookup } from './source-changes.ts';

type Why = Pick<UnmatchedCase, 'reason' | 'isOnOtherDevice'>;

function summaryOf({ run, result }: Case): ComparedCase {
  const { index, device, params, status, seconds, metrics, warnings = [] } = result;
  const timing = seconds ? { median: seconds.median, interval: seconds.interval } : null;
  return { runId: run.id, index, device, params, status, seconds: timing, metrics, warnings };
}

function finderFor({ axis, sameDevice }: Matchup, pool: Case[], alsoIgnored: string[] = []): (sought: Case) => Case[] {
  const rule = { ignored: axis === null ? alsoIgnored : [axis, ...alsoIgnored], absentMatchesAny: axis !== null };
  const scopeOf = ({ result }: Case): string => (sameDevice ? result.device.id : '');
  const finders = new Map([...Map.groupBy(pool, scopeOf)].map(([scope, cases]) => [scope, partnerFinder(cases, rule)]));
  return (sought) => finders.get(scopeOf(sought))?.(sought) ?? [];
}

function pairsOf(matchup: Matchup): Pair[] {
  if (matchup.areVersions) {
    const olds = Map.groupBy(matchup.baseline.cases, ({ result }) => result.index);
    return matchup.candidate.cases.flatMap((each) =>
      (olds.get(each.result.index) ?? []).map((old): Pair => [old, each]),
    );
  }
  const partnersOf = finderFor(matchup, matchup.baseline.cases);
  return matchup.candidate.cases.flatMap((candidate) => {
    const partners = partnersOf(candidate);
    // Where several runs hold the baseline device's case, the first that timed it counts.
    const chosen = partners.find(({ result }) => isTimed(result)) ?? partners[0];
    return partners.filter(({ run }) => run === chosen.run).map((baseline): Pair => [baseline, candidate]);
  });
}

/** Says why a case has no partner at all among `others`. */
function absenceExplainer(matchup: Matchup, own: Case[], others: Case[], otherSide: string): (lone: Case) => Why {
  const workloads = new Set(others.map(({ result }) => result.workload));
  const devices = new Set(others.map(({ result }) => result.device.id));
  const axes = [...new Set([...own, ...others].flatMap(({ result }) => Object.keys(result.params)))]
    .filter((id) => id !== matchup.axis)
    .map((id) => ({ id, values: new Set(others.map(({ result }) => result.params[id])) }));
  const nearFinders = new Map<string, (sought: Case) => Case[]>();
  const differsOnlyIn = (lone: Case, id: string): boolean =>
    cached(nearFinders, id, () => finderFor(matchup, others, [id]))(lone).length > 0;

  return (lone) => {
    const { workload, device, params } = lone.result;
    if (!workloads.has(workload)) return { reason: `the ${otherSide} has no ${workload} cases` };
    if (matchup.sameDevice && !devices.has(device.id))
      return { reason: `the ${otherSide} did not run on this device`, isOnOtherDevice: true };
    const foreign = axes.filter(({ id, values }) => !values.has(params[id]));
    const sole = (foreign.length > 0 ? foreign : axes).find(({ id }) => foreign.length < 2 && differsOnlyIn(lone, id));
    if (sole) return { reason: `only ${sole.id} differs` };
    const missing = formatParams(
      params,
      foreign.map(({ id }) => id),
    );
    return { reason: `the ${otherSide} has no case with ${missing || 'these parameters'}` };
  };
}

function unmatchedOf(matchup: Matchup, pairs: Pair[], pairing: number): UnmatchedCase[] {
  return SIDES.flatMap((side, at) => {
    const otherSide = side === 'baseline' ? 'candidate' : 'baseline';
    const pairsByCase = Map.groupBy(pairs, (pair) => pair[at]);
    let explain: ((lone: Case) => Why) | undefined;
    return matchup[side].cases.flatMap((each) => {
      const partners = (pairsByCase.get(each) ?? []).map((pair) => pair[1 - at].result);
      const partner = partners.find(isTimed) ?? partners.at(0);
      let why: Why;
      if (!isTimed(each.result)) why = { reason: `it ${OUTCOME_PHRASES[each.result.status]}` };
      else if (partner && isTimed(partner)) return [];
      else if (partner) why = { reason: `its partner ${OUTCOME_PHRASES[partner.status]}` };
      else {
        explain ??= absenceExplainer(matchup, matchup[side].cases, matchup[otherSide].cases, otherSide);
        why = explain(each);
      }
      const { workload } = each.result;
      return { ...summaryOf(each), pairing, workload, side, ...why, partnerStatus: partner?.status ?? null };
    });
  });
}

/** Across a problem axis the work differs, so the headline rate is compared where there is one. */
function rateFor(axis: string | null, pair: Pair): Metric | null {
  const [{ run, result }] = pair;
  const workload = run.workloads.find(({ id }) => id === result.workload);
  if (!workload?.axes.some(({ id, role }) => id === axis && role === 'problem')) return null;
  const rate = headlineRateOf(workload);
  return rate && pair.every((each) => hasRate(each, rate)) ? rate : null;
}

function rowsOf({ axis, areVersions }: Matchup, pairs: Pair[], pairing: number): ComparisonRow[] {
  return pairs.flatMap((pair) => {
    const [baseline, candidate] = pair;
    if (!isTimed(baseline.result) || !isTimed(candidate.result)) return [];
    const rate = rateFor(axis, pair);
    const { workload } = candidate.result;
    const params = Object.entries({ ...baseline.result.params, ...candidate.result.params }).filter(
      ([id]) => id !== axis,
    );
    const axes = pair.flatMap(({ run }) => run.workloads.find(({ id }) => id === workload)?.axes ?? []);
    const sides = [
      { ...baseline, result: baseline.result },
      { ...candidate, result: candidate.result },
    ] as const;
    const { correctedSeconds = [], ...judgement } = areVersions ? judgeVersions(...sides) : judgeCases(...sides, rate);
    const [before, after] = sides.map(({ result: { seconds, metrics } }, at) => {
      // Pair by pair, the old time is so many times the new. Its own median also holds the moments of bad luck.
      if (areVersions && at === 0) return sides[1].result.seconds.median * judgement.speedup;
      const time = correctedSeconds[at] ?? seconds.median;
      return rate ? metrics[rate.id] * (seconds.median / time) : time;
    });
    return {
      pairing,
      workload,
      params: Object.fromEntries(params),
      labels: Object.fromEntries(params.map(([id]) => [id, axes.find((each) => each.id === id)?.label ?? id])),
      ...judgement,
      compared: {
        baseline: before,
        candidate: after,
        unit: (rate ?? TIME_METRIC).unit,
        waitingTakenOut: SIDES.filter((_, at) => correctedSeconds[at]),
      },
      rate,
      warnings: [...new Set(pair.flatMap(({ result }) => result.warnings ?? []))],
      baseline: summaryOf(baseline),
      candidate: summaryOf(candidate),
      ...(areVersions && { outputs: candidate.result.against?.outputs }),
    };
  });
}

/** `runs` are those that the request names, in its order. */
export function compareRuns(request: CompareRequest, runs: Run[], sourceOf: SourceLookup): Comparison {
  const parts = matchupsOf(request, runs).map((matchup, at) => {
    const pairs = pairsOf(matchup);
    const rows = rowsOf(matchup, pairs, at);
    const verdicts = { faster: 0, slower: 0, same: 0, inconclusive: 0 };
    for (const { verdict } of rows) verdicts[verdict] += 1;
    const pairing: Pairing = {
      baseline: matchup.baseline.label,
      candidate: matchup.candidate.label,
      names: [matchup.baseline.name, matchup.candidate.name],
      titles: [matchup.baseline.title ?? matchup.baseline.name, matchup.candidate.title ?? matchup.candidate.name],
      areVersions: matchup.areVersions,
      scope: matchup.scope,
      geometricMean: rows.length > 0 ? geometricMean(rows.map(({ speedup }) => speedup)) : null,
      verdicts,
      // Versions that took turns met the same neighbours.
      differences: differencesOf(pairs).filter(({ what }) => !matchup.areVersions || what !== 'other programs'),
      ...sourceChangesOf(request.by, matchup, pairs, sourceOf),
    };
    return { pairing, rows, unmatched: unmatchedOf(matchup, pairs, at) };
  });
  return {
    by: request.by,
    pairings: parts.map(({ pairing }) => pairing),
    rows: parts.flatMap(({ rows }) => rows),
    unmatched: parts.flatMap(({ unmatched }) => unmatched),
  };
}

/** The two versions of a run that has an old one. Without `sourceOf`, nothing is said of what was edited. */
export function compareVersions(run: Run, sourceOf: SourceLookup = () => null): Comparison {
  const runs = [oldVersionOf(run), run];
  return compareRuns({ by: 'run', runs: runs.map(({ id }) => id) }, runs, sourceOf);
}
