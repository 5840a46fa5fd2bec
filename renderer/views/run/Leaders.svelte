<script lang="ts">
  import { errorMetricOf, type ErrorStanding } from '../../../app/analysis/findings/readings.ts';
  import type { Ranking } from '../../../app/analysis/ranking/ranking.ts';
  import { deviceLabel } from '../../../app/model/devices/device.ts';
  import { formatMetric, formatParams, formatUncertainty, plural } from '../../../app/model/format.ts';
  import { headlineOf, headlineRateOf } from '../../../app/model/results/metrics.ts';
  import { estimateOf, type Result } from '../../../app/model/results/result.ts';
  import type { Run } from '../../../app/model/results/run.ts';
  import { formatRatio } from '../../../app/model/wording.ts';
  import { varyingAxes } from '../../../app/model/workloads/axes.ts';
  import type { WorkloadInfo } from '../../../app/model/workloads/workload.ts';
  import ParamChips from '../../ui/ParamChips.svelte';
  import Warnings from '../../ui/Warnings.svelte';
  import CheckSummary from './CheckSummary.svelte';

  interface Props {
    run: Run;
    workload: WorkloadInfo;
    results: Result[];
    rankings: Ranking[];
    errorStandings: Map<number, ErrorStanding>;
    onopen: (index: number) => void;
  }
  let { run, workload, results, rankings, errorStandings, onopen }: Props = $props();

  const MOST_CARDS = 3;

  const headline = $derived(headlineOf(workload, results));
  const varying = $derived(varyingAxes(workload.axes, results));
  const axesOf = (role: string): string[] => varying.filter((axis) => axis.role === role).map(({ id }) => id);
  const valueOf = ({ entrants: [leader] }: Ranking): number => estimateOf(leader, headline)?.value ?? 0;

  const inCache = ({ entrants: [leader] }: Ranking): number => Number(leader.fitsInCache);

  /** Of many problems, each device shows one: past the cache, then with the most variants, then the highest rate. */
  const featured = $derived.by(() => {
    if (rankings.length <= MOST_CARDS) return rankings;
    const byRate = headlineRateOf(workload) ? 1 : 0;
    const ranked = rankings.toSorted(
      (a, b) => inCache(a) - inCache(b) || b.entrants.length - a.entrants.length || byRate * (valueOf(b) - valueOf(a)),
    );
    return [...Map.groupBy(ranked, ({ entrants }) => entrants[0].device.id).values()].map(([first]) => first);
  });

  function titleOf({ entrants }: Ranking): string {
    if (entrants.length === 1) return headline.label;
    return run.state === 'running' ? 'Fastest so far' : `Fastest of ${entrants.length}`;
  }

  function errorOf({ index, metrics }: Result): string {
    const metric = errorMetricOf(workload);
    if (!metric || !(metric.id in metrics)) return '';
    const standing = errorStandings.get(index);
    const price = standing && !standing.isNearLowest ? `, ${standing.text} the lowest` : '';
    return `${metric.label} ${formatMetric(metrics[metric.id], metric)}${price}`;
  }

  function marginOf({ entrants, unbeaten, isJudged }: Ranking): string {
    if (entrants.length === 1) return '';
    if (!isJudged) return 'Too few rounds for a verdict';
    if (unbeaten.length === entrants.length) return 'No clear lead over any other variant';
    const lead = formatRatio(entrants[entrants.length - 1].seconds.median / entrants[0].seconds.median);
    const ties =
      unbeaten.length > 1 ? `too close to call against ${plural(unbeaten.length - 1, 'other')}` : 'a clear lead';
    return `${lead} the slowest; ${ties}`;
  }
</script>

<section aria-label="Summary">
  {#each featured as ranking (ranking.entrants[0].index)}
    {const [leader] = $derived(ranking.entrants)}

    <button class="card leader" onclick={() => onopen(leader.index)}>
      <span class="row scope">
        <span class="eyebrow">{titleOf(ranking)}</span>
        <span class="muted small clip"> {formatParams(leader.params, axesOf('problem'))}</span>
      </span>
      {#if run.devices.length > 1}<span class="clip">{deviceLabel(leader.device, run.devices)}</span>{/if}
      <span>
        <span class="figure">{formatMetric(valueOf(ranking), headline)}</span>
        <span class="muted small">{formatUncertainty(leader.seconds)}</span>
        {#if leader.fitsInCache}<span class="badge warn">fits in cache</span>{/if}
      </span>
      <ParamChips params={leader.params} axes={axesOf('variant')} />
      <Warnings lines={leader.warnings} />
      <span class="muted small">{[marginOf(ranking), errorOf(leader)].filter(Boolean).join(' · ')}</span>
    </button>
  {/each}
  <CheckSummary {run} {results} />
</section>

<style>
  section {
    display: flex;
    flex-wrap: wrap;
    gap: 12px;
  }

  .leader {
    display: flex;
    flex: 3 1 280px;
    flex-direction: column;
    align-items: stretch;
    gap: 4px;
    padding: 13px 18px;

    &:hover {
      border-color: var(--accent);
    }
  }

  .scope {
    align-items: baseline;
  }

  .eyebrow {
    color: var(--accent);
    white-space: nowrap;
  }

  section :global(.figure) {
    font-size: 27px;
    font-weight: 660;
    letter-spacing: -0.025em;
    line-height: 1.2;
  }
</style>
