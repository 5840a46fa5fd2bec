// Which variant is fastest on one device.
import { isBeyondChance, type TimedCase } from '../../analysis/compare/contrast.ts';
import { sortAxisValues } from '../../analysis/compare/dimensions.ts';
import { judgeCases, partnerFinder, projectionKey } from '../../analysis/compare/matching.ts';
import { caseName, nounOf } from '../../analysis/compare/names.ts';
import { isNoisy } from '../../analysis/compare/pairs.ts';
import { errorMetricOf } from '../../analysis/findings/readings.ts';
import { flagged } from '../../analysis/findings/warnings.ts';
import { errorStandingsOf } from '../../analysis/ranking/errors.ts';
import { rankingsOf, type Ranking } from '../../analysis/ranking/ranking.ts';
import { formatAxisValue } from '../../model/format.ts';
import { distinctBy } from '../../model/lists.ts';
import { headlineRateOf } from '../../model/results/metrics.ts';
import type { TimedResult } from '../../model/results/result.ts';
import type { Run } from '../../model/results/run.ts';
import { listOf, shareOf, shortList } from '../../model/wording.ts';
import { varyingAxes, varyingIds } from '../../model/workloads/axes.ts';
import type { Answer } from '../../model/workloads/study.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import { speedAnswer } from './speed.ts';
import { gapOf, roughly, speedOf } from './words.ts';

/** A verdict in any one of so few problems is believed. */
const FEW_PROBLEMS = 3;
const MAX_NAMED_VALUES = 5;

/** The cases of one device, and the axes on which they differ. */
interface Field {
  run: Run;
  workload: WorkloadInfo;
  problems: string[];
  variants: string[];
}

const variantName = ({ workload, variants }: Field, { params }: TimedResult): string =>
  caseName(workload, params, variants);

/** What these variants share, which is all that can be said to be fastest where they tie. */
function sharedName({ workload, variants }: Field, tied: TimedResult[]): string {
  const [{ params }] = tied;
  return caseName(
    workload,
    params,
    variants.filter((id) => tied.every((other) => other.params[id] === params[id])),
  );
}

function forProblem({ workload, problems }: Field, { params }: TimedResult): string {
  return problems.length > 0 ? ` for ${caseName(workload, params, problems)}` : '';
}

/** The problem whose figure is quoted comes first: past the cache, then with the most variants, then the highest rate. */
function mostTellingFirst(workload: WorkloadInfo, rankings: Ranking[]): Ranking[] {
  const rate = headlineRateOf(workload);
  const weightOf = ({ leader }: Ranking): number => (rate && leader.metrics[rate.id]) ?? leader.seconds.median;
  const inCache = ({ leader }: Ranking): number => Number(leader.fitsInCache);
  return rankings.toSorted(
    (a, b) => inCache(a) - inCache(b) || b.entrants.length - a.entrants.length || weightOf(b) - weightOf(a),
  );
}

function undecided(field: Field, rankings: Ranking[]): Answer {
  const [{ leader }] = rankings;
  const rivals = rankings.flatMap((ranking) => ranking.rivals);
  const speed = speedOf(field.workload, leader).figure + forProblem(field, leader);
  if (rivals.every(({ verdict }) => verdict === 'same')) {
    const lead = {
      headline: 'the variants are equally fast.',
      reason: `each ${speedOf(field.workload, leader).verb} about ${speed}.`,
    };
    return { kind: 'no-effect', text: `the variants are equally fast, at ${speed}.`, lead };
  }
  const why = rankings.some(({ isJudged }) => isJudged)
    ? `the ${rivals.some(isNoisy) ? 'timings are too noisy to rank them' : 'others are too close to call'}`
    : 'there were too few rounds to rank them';
  const reason = `the best measured is ${variantName(field, leader)}, at ${speed}, but ${why}.`;
  return { kind: 'unclear', text: reason, lead: { headline: 'no variant is clearly fastest.', reason } };
}

/** `it reaches 47 GB/s, 1.2 times faster than the next and 10 times faster than the slowest` */
function marginOf(field: Field, { entrants, unbeaten }: Ranking, best: TimedResult): string {
  const { verb, figure } = speedOf(field.workload, best);
  const { run } = field;
  // The best over all problems need not lead this one, so it may not beat all that the leader does.
  const beaten = entrants.filter(
    (result) => judgeCases({ run, result: best }, { run, result }, null, entrants.length).verdict === 'slower',
  );
  const over = (rival: TimedResult, name: string): string =>
    flagged(`${gapOf([rival.seconds.median / best.seconds.median])} faster than ${name}`, rival);
  const last = beaten.at(-1);
  const margins = [
    ...(unbeaten.length === 1 && beaten.length > 1 ? [over(beaten[0], 'the next')] : []),
    ...(last
      ? [over(last, beaten.length > 1 && last === entrants.at(-1) ? 'the slowest' : variantName(field, last))]
      : []),
  ];
  return `${verb} ${figure}${forProblem(field, best)}${last ? `, ${listOf(margins)}` : ''}.`;
}

/** The fastest may be so because it is less exact. */
function errorAnswers({ workload }: Field, { entrants }: Ranking, best: TimedResult): Answer[] {
  const metric = errorMetricOf(workload);
  if (!metric || errorStandingsOf(workload, entrants).get(best.index)?.isNearLowest !== false) return [];
  const lowest = Math.min(...entrants.map(({ metrics }) => metrics[metric.id] ?? Infinity));
  const text = `the fastest has a larger ${nounOf(metric)}: ${roughly(best.metrics[metric.id])}, against ${roughly(lowest)} at best.`;
  return [{ kind: 'effect', text }];
}

/** `leaders` are unbeaten in every problem. */
function decided(field: Field, ranking: Ranking, leaders: TimedResult[]): Answer[] {
  const { workload } = field;
  const [best] = leaders;
  const name = sharedName(field, leaders);
  const speed = speedOf(workload, best).figure + forProblem(field, best);
  const margin = marginOf(field, ranking, best);
  const open = varyingAxes(workload.axes, leaders).map((axis) => {
    const values = sortAxisValues(
      axis,
      leaders.flatMap(({ params }) => params[axis.id] ?? []),
    ).map(formatAxisValue);
    return `${nounOf(axis)} ${shortList(values, MAX_NAMED_VALUES, 'or')}`;
  });
  const ties: Answer[] =
    open.length > 0 ? [{ kind: 'unclear', text: `too close to call among the fastest: ${open.join('; ')}.` }] : [];
  const error = errorAnswers(field, ranking, best);
  if (name) {
    const lead = {
      headline: `the fastest is ${name}.`,
      reason: `${leaders.length > 1 ? 'at its best, ' : ''}it ${margin}`,
    };
    return [{ kind: 'best', text: `the fastest is ${name}, at ${speed}.`, lead }, ...error, ...ties];
  }
  const names = leaders.map((each) => variantName(field, each));
  const headline =
    names.length === 2
      ? `it is a tie between ${listOf(names)}`
      : `${shareOf(names.length, ranking.entrants.length, 'variant')} share the lead`;
  const lead = { headline: `${headline}.`, reason: `the best measured ${margin}` };
  return [{ kind: 'best', text: `${headline}, at ${speed}.`, lead }, ...error, ...(names.length > 2 ? ties : [])];
}

/** No variant is unbeaten in every problem. `usual` is in the most, `won` among them, and `lost` are the others. */
function dependent(field: Field, usual: TimedResult, won: Ranking, count: number, lost: Ranking[]): Answer {
  const name = variantName(field, usual);
  const leadOf = ({ unbeaten, leader }: Ranking): string => sharedName(field, unbeaten) || variantName(field, leader);
  const exception = `${forProblem(field, lost[0].leader).trim()} the fastest is ${leadOf(lost[0])}`;
  const share = shareOf(count - lost.length, count, 'problem');
  if (lost.length < count / 2) {
    const lead = { headline: `the fastest is usually ${name}.`, reason: `it leads in ${share}, but ${exception}.` };
    return { kind: 'best', text: `the safest choice is ${name}, which leads in ${share}.`, lead };
  }
  const text = `${exception}, but${forProblem(field, won.leader)} it is ${leadOf(won) === leadOf(lost[0]) ? name : leadOf(won)}.`;
  return { kind: 'best', text, lead: { headline: 'the fastest depends on the problem.', reason: text } };
}

export function bestAnswers(workload: WorkloadInfo, cases: TimedCase[]): Answer[] {
  const [{ run }] = cases;
  const results = cases.map(({ result }) => result);
  const [problems, variants] = (['problem', 'variant'] as const).map((role) => varyingIds(workload, results, role));
  const field = { run, workload, problems, variants };
  const contested = mostTellingFirst(
    workload,
    rankingsOf(run, workload, results).filter(({ rivals }) => rivals.length > 0),
  );
  if (contested.length === 0) return [speedAnswer(workload, cases)];

  const clear = contested.filter(({ isDecided }) => isDecided);
  const isBelieved =
    contested.length <= FEW_PROBLEMS ? clear.length > 0 : isBeyondChance(clear.length, contested.length);
  if (!isBelieved) return [undecided(field, contested)];

  // A problem with no clear leader still rules out a variant that it shows to be slower.
  const rankings = [
    ...clear,
    ...contested.filter((each) => !each.isDecided && each.unbeaten.length < each.entrants.length),
  ];
  const finders = rankings.map(({ unbeaten }) =>
    partnerFinder(
      unbeaten.map((result) => ({ run, result })),
      { ignored: problems, absentMatchesAny: true },
    ),
  );
  const lostBy = (result: TimedResult): Ranking[] =>
    rankings.filter((_, at) => finders[at]({ run, result }).length === 0);
  const leaders = rankings[0].unbeaten.filter((result) => lostBy(result).length === 0);
  if (leaders.length > 0) return decided(field, rankings[0], leaders);

  const candidates = distinctBy(
    rankings.flatMap(({ unbeaten }) => unbeaten),
    ({ params }) => projectionKey(params, variants),
  );
  const [{ result, lost }] = candidates
    .map((each) => ({ result: each, lost: lostBy(each) }))
    .sort((a, b) => a.lost.length - b.lost.length);
  const won = rankings.find(({ unbeaten }) => unbeaten.includes(result)) ?? rankings[0];
  return lost.length > 0 ? [dependent(field, result, won, rankings.length, lost)] : decided(field, won, [result]);
}
