import { caseName } from '../analysis/compare/names.ts';
import { checkOf } from '../analysis/findings/checking.ts';
import { flagged, warningLines } from '../analysis/findings/warnings.ts';
import { costsOf } from '../analysis/ranking/objective.ts';
import { belongsTo, outcomeOf } from '../analysis/ranking/tuning-outcome.ts';
import { formatCount, formatDuration, plural } from '../model/format.ts';
import type { Finding } from '../model/finding.ts';
import { hint } from '../model/hint.ts';
import { metricOfReading, readingFor } from '../model/results/readings.ts';
import type { LaunchShape } from '../model/results/result.ts';
import type { Run } from '../model/results/run.ts';
import type { SearchOutcome, SearchRecord, TuningSettings } from '../model/results/tuning.ts';
import { listOf } from '../model/wording.ts';
import type { Params } from '../model/workloads/workload.ts';
import { failuresOf } from './answers/checks.ts';
import { roughMetric } from './answers/words.ts';
import type { BlockOf, Check } from './section.ts';

const MAX_NAMED_TIES = 2;

const ENDINGS: Record<NonNullable<SearchRecord['searchEnded']>, string> = {
  exhausted: '',
  cases: ' The budget of cases is spent.',
  time: ' The budget of time is spent.',
  stuck: ' The search found nothing else that the conditions allow.',
};

export function describeSpace({ size, combinations }: Pick<SearchRecord, 'size' | 'combinations'>): string {
  return size === null ? `${plural(combinations, 'combination')} before conditions` : plural(size, 'configuration');
}

/** `adaptive search with seed 1, for at most 200 cases or 5 min` */
export function describeSettings({ strategy, objective, seed, maxCases, maxSeconds }: TuningSettings): string {
  const limits = [maxCases && plural(maxCases, 'case'), maxSeconds && formatDuration(maxSeconds)].filter(Boolean);
  const budget = limits.length > 0 ? `, for at most ${limits.join(' or ')}` : '';
  return `${strategy} search${readingFor(objective) ? ` for the least ${objective}` : ''}${strategy === 'exhaustive' ? '' : ` with seed ${seed}`}${budget}`;
}

export function describeEffort(search: SearchOutcome): string {
  const { tried, spentSeconds, searchEnded } = search;
  const count = searchEnded === 'exhausted' ? 'all' : `${formatCount(tried)} of`;
  const ending = searchEnded ? ENDINGS[searchEnded] : '';
  return `Tried ${count} ${describeSpace(search)} in ${formatDuration(spentSeconds)}.${ending}`;
}

export function describeLaunch({ kernel, global, local }: LaunchShape): string {
  return `${kernel}: global {${global.join(', ')}}, local ${local ? `{${local.join(', ')}}` : 'NULL'}`;
}

function describeTies({ ties, finalists }: SearchOutcome, nameOf: (variant: Params) => string): string {
  if (ties.length === 0) return finalists.length > 1 ? 'It beat every other finalist.' : '';
  const named =
    ties.length > MAX_NAMED_TIES ? '' : listOf(ties.map(({ variant, result }) => flagged(nameOf(variant), result)));
  return `It is too close to call against ${named || plural(ties.length, 'other finalist')}.`;
}

/** The winner of one search, and how far it can be trusted. */
export function winnerAnswer(search: SearchOutcome, run: Run): BlockOf<'answer'> & { check: Check } {
  const { winner, tried, counts, passedOver } = search;
  const failures = failuresOf(run.results.filter((result) => belongsTo(search, result)));
  if (!winner) {
    const isOver = run.state !== 'running';
    const headline = !isOver
      ? 'No case has run correctly yet.'
      : `No winner: ${tried > 0 ? 'no configuration ran correctly' : 'nothing was tried'}.`;
    const check = { text: `${failures || 'No result has been checked'}.`, tone: failures ? 'bad' : 'muted' } as const;
    return { kind: 'answer', headline, tone: isOver ? 'bad' : undefined, sentences: [], check, cautions: [] };
  }
  const { result, variant, isProvisional } = winner;
  const nameOf = (params: Params): string =>
    caseName(run.workloads[0], params, Object.keys(params)) || 'the only configuration';
  const reading = readingFor(run.request.tuning?.objective);
  const cost = reading
    ? `${roughMetric(costsOf(result, reading.objective).median, metricOfReading(reading))} and `
    : '';
  const { predicate, tone = 'muted' } = checkOf(result, run);
  const sentences = [
    isProvisional ? 'No final has confirmed it, so it may be lucky.' : describeTies(search, nameOf),
    passedOver.length > 0 &&
      `Passed over for a warning: ${plural(passedOver.length, 'better case')}, led by case ${passedOver[0] + 1}.`,
  ];
  const cautions = [
    ...warningLines(result),
    (counts.wrong ?? 0) >= tried / 2 &&
      `${counts.wrong} of the ${tried} tried were wrong: make sure of what they were checked against.`,
    result.fitsInCache && `Its data may fit in cache${hint('; --flush-cache tunes for cold data')}.`,
  ];
  return {
    kind: 'answer',
    headline: `The ${isProvisional ? 'best so far' : 'winner'} is ${nameOf(variant)}.`,
    reason: `It takes ${flagged(cost + roughMetric(result.seconds.median), result)}.`,
    sentences: sentences.flatMap((each) => each || []),
    check: { text: `Its output ${predicate}.${failures && ` Of the others, ${failures}.`}`, tone },
    cautions: cautions.flatMap((each) => each || []),
  };
}

export function tuningFindings(run: Run): Omit<Finding, 'workload'>[] {
  return outcomeOf(run).races.map((search) => {
    const { winner, title, deviceId } = search;
    const { headline, reason, sentences, check, cautions } = winnerAnswer(search, run);
    const recipe = [
      winner?.flags && `Build with ${winner.flags}.`,
      winner?.launches.length && `Launch ${winner.launches.map(describeLaunch).join('; ')}.`,
    ];
    const all = [
      title && `${title}.`,
      headline,
      reason,
      ...sentences,
      check.text,
      ...cautions,
      ...recipe,
      describeEffort(search),
    ];
    return {
      kind: winner && !winner.isProvisional ? 'best' : 'unclear',
      deviceId,
      text: all.filter(Boolean).join(' '),
    };
  });
}
