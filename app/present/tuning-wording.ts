import { checkOf } from '../analysis/findings/checking.ts';
import { flagged, warningLines } from '../analysis/findings/warnings.ts';
import { costsOf, formatCost, scoreOf } from '../analysis/ranking/objective.ts';
import { outcomeOf } from '../analysis/ranking/tuning-outcome.ts';
import { formatDuration, formatParams, formatSeconds, formatUncertainty, plural } from '../model/format.ts';
import type { Finding } from '../model/results/comparison.ts';
import { readingFor } from '../model/results/readings.ts';
import type { LaunchShape } from '../model/results/result.ts';
import type { Run } from '../model/results/run.ts';
import type { SearchOutcome, SearchRecord, TuningSettings } from '../model/results/tuning.ts';
import { listOf } from '../model/wording.ts';

const MAX_NAMED_TIES = 3;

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
  const count = searchEnded === 'exhausted' ? 'all' : tried.toLocaleString('en-US');
  const ending = searchEnded ? ENDINGS[searchEnded] : '';
  return `Tried ${count} of ${describeSpace(search)} in ${formatDuration(spentSeconds)}.${ending}`;
}

export function describeLaunch({ kernel, global, local }: LaunchShape): string {
  return `${kernel}: global {${global.join(', ')}}, local ${local ? `{${local.join(', ')}}` : 'NULL'}`;
}

function describeTies({ ties, finalists }: SearchOutcome): string {
  if (ties.length === 0) return finalists.length > 1 ? 'It beat every other finalist.' : '';
  const named =
    ties.length > MAX_NAMED_TIES ? [] : ties.map(({ variant, result }) => flagged(formatParams(variant), result));
  return `It cannot be told from ${listOf(named, 'or') || plural(ties.length, 'other finalist')}.`;
}

/** How far the winner can be trusted. */
export function describeStanding(search: SearchOutcome, run: Run): string {
  const {
    winner,
    tried,
    counts: { wrong = 0 },
    passedOver,
  } = search;
  if (!winner) return '';
  const check = checkOf(winner.result, run);
  const sentences = [
    winner.isProvisional ? 'No final has confirmed it, so it may be lucky.' : describeTies(search),
    !check.isIndependent && `Its output ${check.predicate}.`,
    wrong >= tried / 2 && `${wrong} of the ${tried} tried were wrong: make sure of what they were checked against.`,
    passedOver.length > 0 &&
      `Passed over for a warning: ${plural(passedOver.length, 'better case')}, led by case ${passedOver[0] + 1}.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

export function describeWinner(search: SearchOutcome, run: Run): string {
  const { winner, tried } = search;
  if (!winner) return tried > 0 ? 'No winner: no configuration ran correctly.' : 'No winner: nothing was tried.';
  const objective = run.request.tuning?.objective;
  const name = formatParams(winner.variant) || 'the only configuration';
  const cost = `${formatCost(scoreOf(winner.result, objective), objective)} ${formatUncertainty(costsOf(winner.result, objective))}`;
  const time = readingFor(objective) ? `, in ${formatSeconds(winner.result.seconds.median)}` : '';
  const figure = flagged(`${name} at ${cost.trim()}${time}`, winner.result);
  return `${winner.isProvisional ? 'Best so far' : 'Winner'}: ${figure}. ${describeStanding(search, run)}`.trim();
}

export function tuningFindings(run: Run): Omit<Finding, 'workload'>[] {
  return outcomeOf(run).races.map((search) => {
    const { winner, title, deviceId } = search;
    const recipe = [
      winner?.flags && `Build with ${winner.flags}.`,
      winner?.launches.length && `Launch ${winner.launches.map(describeLaunch).join('; ')}.`,
    ];
    const warnings = warningLines(winner?.result ?? {});
    const sentences = [
      title && `${title}.`,
      describeWinner(search, run),
      ...warnings,
      ...recipe,
      describeEffort(search),
    ];
    return {
      kind: winner && !winner.isProvisional ? 'best' : 'unclear',
      deviceId,
      text: sentences.filter(Boolean).join(' '),
    };
  });
}
