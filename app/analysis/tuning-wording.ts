import type { Finding } from '../model/comparison.ts';
import { formatDuration, formatParams, formatSeconds, formatUncertainty, plural } from '../model/format.ts';
import type { LaunchShape } from '../model/result.ts';
import type { Run } from '../model/run.ts';
import type { RaceOutcome, RaceRecord, TuningSettings } from '../model/tuning.ts';
import { checkOf } from './checking.ts';
import { costsOf, formatCost, readingOf } from './objective.ts';
import { outcomeOf } from './tuning-outcome.ts';
import { flagged } from './warnings.ts';
import { listOf } from './wording.ts';

const MAX_NAMED_TIES = 3;

const ENDINGS: Record<NonNullable<RaceRecord['searchEnded']>, string> = {
  exhausted: '',
  cases: ' The budget of cases is spent.',
  time: ' The budget of time is spent.',
  stuck: ' The search found nothing else that the conditions allow.',
};

export function describeSpace({ size, combinations }: Pick<RaceRecord, 'size' | 'combinations'>): string {
  return size === null ? `${plural(combinations, 'combination')} before conditions` : plural(size, 'configuration');
}

/** `adaptive search with seed 1, for at most 200 cases or 5 min` */
export function describeSettings({ strategy, objective, seed, maxCases, maxSeconds }: TuningSettings): string {
  const limits = [maxCases && plural(maxCases, 'case'), maxSeconds && formatDuration(maxSeconds)].filter(Boolean);
  const budget = limits.length > 0 ? `, for at most ${limits.join(' or ')}` : '';
  return `${strategy} search${objective === 'energy' ? ' for the least energy' : ''}${strategy === 'exhaustive' ? '' : ` with seed ${seed}`}${budget}`;
}

export function describeEffort(race: RaceOutcome): string {
  const { tried, spentSeconds, searchEnded } = race;
  const count = searchEnded === 'exhausted' ? 'all' : tried.toLocaleString('en-US');
  const ending = searchEnded ? ENDINGS[searchEnded] : '';
  return `Tried ${count} of ${describeSpace(race)} in ${formatDuration(spentSeconds)}.${ending}`;
}

export function describeLaunch({ kernel, global, local }: LaunchShape): string {
  return `${kernel}: global {${global.join(', ')}}, local ${local ? `{${local.join(', ')}}` : 'NULL'}`;
}

/** Who won, and how far that can be trusted. */
export function describeWinner({ winner, ties, finalists, tried, counts }: RaceOutcome, run: Run): string {
  if (!winner) return tried > 0 ? 'No winner: no configuration ran correctly.' : 'No winner: nothing was tried.';
  const objective = run.request.tuning?.objective;
  const check = checkOf(winner.result, run);
  const name = formatParams(winner.variant) || 'the only configuration';
  const cost = `${formatCost(readingOf(winner.result), objective)} ${formatUncertainty(costsOf(winner.result, objective))}`;
  const time = objective === 'energy' ? `, in ${formatSeconds(winner.result.seconds.median)}` : '';
  const figure = flagged(`${name} at ${cost.trim()}${time}`, winner.result);
  const { wrong = 0 } = counts;
  const doubt =
    wrong >= tried / 2
      ? ` ${wrong} of the ${tried} tried were wrong: make sure of what they were checked against.`
      : '';
  const caveats = (check.isIndependent ? '' : ` Its output ${check.predicate}.`) + doubt;
  if (winner.isProvisional) return `Best so far: ${figure}. No final has confirmed it, so it may be lucky.${caveats}`;

  const named =
    ties.length > MAX_NAMED_TIES ? [] : ties.map(({ variant, result }) => flagged(formatParams(variant), result));
  const rivals = listOf(named, 'or') || plural(ties.length, 'other finalist');
  const beaten = finalists.length > 1 ? ' It beat every other finalist.' : '';
  return `Winner: ${figure}.${ties.length > 0 ? ` It cannot be told from ${rivals}.` : beaten}${caveats}`;
}

export function tuningFindings(run: Run): Omit<Finding, 'workload'>[] {
  return outcomeOf(run).races.map((race) => {
    const { winner, title, deviceId } = race;
    const recipe = [
      winner?.flags && `Build with ${winner.flags}.`,
      winner?.launches.length && `Launch ${winner.launches.map(describeLaunch).join('; ')}.`,
    ];
    const warnings = (winner?.result.warnings ?? []).map((text) => `Warning: ${text}`);
    const sentences = [title && `${title}.`, describeWinner(race, run), ...warnings, ...recipe, describeEffort(race)];
    return {
      kind: winner && !winner.isProvisional ? 'best' : 'unclear',
      deviceId,
      text: sentences.filter(Boolean).join(' '),
    };
  });
}
