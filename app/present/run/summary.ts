// The answer at the head of a workload's results.
import { checkGroupsOf } from '../../analysis/findings/checking.ts';
import { errorMetricOf, errorStandingsOf } from '../../analysis/findings/readings.ts';
import { hasWarning, summariseWarnings } from '../../analysis/findings/warnings.ts';
import { rankingsOf, type Ranking } from '../../analysis/ranking/ranking.ts';
import { deviceLabel } from '../../model/devices/device.ts';
import { formatMetric, formatParams, formatUncertainty, plural } from '../../model/format.ts';
import { headlineOf, headlineRateOf } from '../../model/results/metrics.ts';
import { estimateOf, isFailure } from '../../model/results/result.ts';
import type { Cell, Tone } from '../../model/table.ts';
import { formatRatio } from '../../model/wording.ts';
import { varyingIds } from '../../model/workloads/axes.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import { STATUS_WORDS } from '../cells.ts';
import { workloadFindings } from '../findings.ts';
import { section, sectionIfAny, warnings, type Section, type Tile } from '../section.ts';
import { withWarnings } from '../tally.ts';
import { isLive, isStudied, type WorkloadView } from './view.ts';

const MOST_LEADERS = 3;

function marginOf({ entrants, leader, unbeaten, isJudged }: Ranking): string {
  if (entrants.length === 1) return '';
  if (!isJudged) return 'Too few rounds for a verdict';
  if (unbeaten.length === entrants.length) return 'No clear lead over any other variant';
  const lead = formatRatio(entrants[entrants.length - 1].seconds.median / leader.seconds.median);
  const ties =
    unbeaten.length > 1 ? `but too close to call against ${plural(unbeaten.length - 1, 'other')}` : 'with a clear lead';
  return `${lead} the slowest, ${ties}`;
}

function errorOf(workload: WorkloadInfo, { entrants, leader: { index, metrics } }: Ranking): string {
  const metric = errorMetricOf(workload);
  if (!metric || !(metric.id in metrics)) return '';
  const standing = errorStandingsOf(workload, entrants).get(index);
  const price = standing && !standing.isNearLowest ? `, ${standing.text} the lowest` : '';
  return `${metric.label} ${formatMetric(metrics[metric.id], metric)}${price}`;
}

/** Of many problems, each device shows one: past the cache, then with the most variants, then the highest rate. */
function featured(workload: WorkloadInfo, rankings: Ranking[]): Ranking[] {
  if (rankings.length <= MOST_LEADERS) return rankings;
  const rate = headlineRateOf(workload);
  const rateOf = ({ leader }: Ranking): number => (rate && leader.metrics[rate.id]) ?? 0;
  const inCache = ({ leader }: Ranking): number => Number(leader.fitsInCache);
  const ranked = rankings.toSorted(
    (a, b) => inCache(a) - inCache(b) || b.entrants.length - a.entrants.length || rateOf(b) - rateOf(a),
  );
  return [...Map.groupBy(ranked, ({ leader }) => leader.device.id).values()].map(([first]) => first);
}

function leaderTile(view: WorkloadView, ranking: Ranking): Tile {
  const { run, workload, results } = view;
  const { entrants, leader } = ranking;
  const headline = headlineOf(workload, results);
  const variantAxes = varyingIds(workload, results, 'variant');
  const fastest = run.state === 'running' ? 'Fastest so far' : `Fastest of ${entrants.length}`;
  const problem = formatParams(leader.params, varyingIds(workload, results, 'problem'));
  const device = run.devices.length > 1 && `on ${deviceLabel(leader.device, run.devices)}`;
  return {
    label: entrants.length > 1 ? fastest : headline.label,
    scope: [problem && `for ${problem}`, device].filter(Boolean).join(' '),
    value: formatMetric(estimateOf(leader, headline)?.value ?? 0, headline),
    aside: formatUncertainty(leader.seconds),
    badge: leader.fitsInCache ? { text: 'may fit in cache', tone: 'warn' } : undefined,
    params: Object.fromEntries(Object.entries(leader.params).filter(([id]) => variantAxes.includes(id))),
    warnings: leader.warnings,
    detail: [marginOf(ranking), errorOf(workload, ranking)].filter(Boolean).join(' · '),
    opens: leader.index,
  };
}

function checkTile({ run, results }: WorkloadView): Tile {
  const groups = checkGroupsOf(results, run);
  const labels = groups.map((group) => withWarnings(group.label, group.results));
  const ran = groups.flatMap((group) => group.results);
  const failed = results.filter(({ status }) => isFailure(status)).length;
  const tried = ran.length + failed;
  const isDoubtful = ran.some(hasWarning) || tried === 0 || ran.some(({ checked }) => !checked);
  const isIndependent = groups.every((group) => group.isIndependent);
  const untimed = Map.groupBy(
    results.filter(({ status }) => status !== 'ok'),
    ({ status }) => status,
  );
  const count = (length: number, words: string, tone?: Tone): Cell[] =>
    length > 0 ? [{ text: `${length} ${words}`, tone }] : [];
  return {
    label: 'Check',
    value: tried > 0 ? `${groups.at(0)?.results.length ?? 0} of ${tried}` : 'None ran',
    shield: failed > 0 ? 'bad' : isDoubtful ? 'warn' : isIndependent ? 'good' : 'muted',
    detail: tried > 0 ? (labels.at(0) ?? 'passed') : '',
    tally: [
      ...groups
        .slice(1)
        .flatMap(({ results: own }, at) => count(own.length, labels[at + 1], own[0].checked ? undefined : 'warn')),
      ...[...untimed].flatMap(([status, { length }]) =>
        count(length, STATUS_WORDS[status], isFailure(status) ? 'bad' : undefined),
      ),
    ],
  };
}

/** A tuning has its winner instead, and a brief page says the same in its title and findings. */
export function summarySections(view: WorkloadView): Section[] {
  const { run, workload, results, form } = view;
  if (run.races || form === 'brief' || results.length === 0) return [];
  // A study's charts come pages before the table, which has every warning.
  if (isStudied(view)) return sectionIfAny('Summary', [warnings(summariseWarnings(results))], { style: 'bare' });
  const leaders = featured(workload, rankingsOf(run, workload, results)).map((ranking) => leaderTile(view, ranking));
  return [
    section('Summary', [{ kind: 'tiles', look: 'cards', tiles: [...leaders, checkTile(view)] }], {
      style: 'bare',
    }),
  ];
}

export function findingsSections(view: WorkloadView): Section[] {
  const findings = isLive(view) ? [] : workloadFindings(view.run, view.workload);
  return sectionIfAny('Findings', [findings.length > 0 && { kind: 'findings', findings }], { isAnswer: true });
}
