<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';
  import { dimensionsOf, varies } from '../../../app/analysis/compare/dimensions.ts';
  import { checkOf } from '../../../app/analysis/findings/checking.ts';
  import { errorMetricOf, formatReading, type ErrorStanding } from '../../../app/analysis/findings/readings.ts';
  import { hasWarning, WarningList } from '../../../app/analysis/findings/warnings.ts';
  import { boundName, formatCeiling, formatShare, placeOf } from '../../../app/analysis/roofline/roofline.ts';
  import { formatUncertainty } from '../../../app/model/format.ts';
  import { metricsOf } from '../../../app/model/results/metrics.ts';
  import { estimateOf, isFailure, TIME_METRIC, type Result } from '../../../app/model/results/result.ts';
  import type { Run } from '../../../app/model/results/run.ts';
  import type { Metric, WorkloadInfo } from '../../../app/model/workloads/workload.ts';
  import Pager from '../../ui/Pager.svelte';
  import ParamChips from '../../ui/ParamChips.svelte';
  import SortableHead from '../../ui/SortableHead.svelte';
  import { Sorting, type Column } from '../../ui/sorting.svelte.ts';
  import WarningRow from '../../ui/WarningRow.svelte';
  import CaseOutcome from './CaseOutcome.svelte';
  import PaceBar from './PaceBar.svelte';
  import type { Standing } from './rankings.ts';

  interface Props {
    run: Run;
    workload: WorkloadInfo;
    results: Result[];
    standings: Map<number, Standing>;
    errorStandings: Map<number, ErrorStanding>;
    onopen: (index: number) => void;
    /** Tells the results' indices as they are sorted. */
    onorder: (order: number[]) => void;
  }
  let { run, workload, results, standings, errorStandings, onopen, onorder }: Props = $props();

  const PAGE_SIZE = 100;
  const isWide = new MediaQuery('min-width: 1300px');
  const sorting = new Sorting<Result>();
  let page = $state(0);

  const all = $derived(dimensionsOf(workload, results));
  const dimensions = $derived(all.filter(varies));
  const shared = $derived(
    Object.fromEntries(all.flatMap(({ id, axis, values }) => (axis && values.length === 1 ? [[id, values[0]]] : []))),
  );
  // Where every case has the first rate, a second only restates the time, so it is the first to go.
  const metrics = $derived.by(() => {
    const carried = metricsOf(workload, results);
    const isEnough = !isWide.current && results.every((result) => !result.seconds || estimateOf(result, carried[0]));
    return carried.filter(({ isRate }, at) => !isEnough || at === 0 || !isRate);
  });
  const errorMetric = $derived(errorMetricOf(workload));
  // The error stands beside the speed that it buys. What was computed comes last, since variants share it.
  const judged = $derived([
    metrics[0],
    ...metrics.slice(1).filter((metric) => metric === errorMetric),
    ...metrics.slice(1).filter((metric) => metric !== errorMetric && metric.better !== 'neither'),
  ]);
  const computed = $derived(metrics.filter((metric) => !judged.includes(metric)));
  const hasRivals = $derived(standings.size > 0);
  const places = $derived(new Map(results.map((result) => [result.index, placeOf(run, result)])));
  const hasPlaces = $derived([...places.values()].some(Boolean));

  const metricColumn = (metric: Metric): Column<Result> => ({
    id: `metric ${metric.id}`,
    label: metric.label,
    title:
      metric === errorMetric
        ? 'Beside it: its multiple of the lowest among the variants, where they differ'
        : undefined,
    isNumber: true,
    startsDescending: metric.better === 'higher',
    keyOf: (result) => estimateOf(result, metric)?.value,
  });

  /** Failures sort first, then warnings. */
  function checkKey(result: Result): string {
    const rank = isFailure(result.status) ? 0 : hasWarning(result) ? 1 : 2;
    return `${rank} ${result.status} ${checkOf(result, run).label}`;
  }

  const columns: Column<Result>[] = $derived([
    { id: 'index', label: '#', title: 'Order in the run', keyOf: ({ index }) => index },
    ...dimensions.map((dimension) => ({
      id: `axis ${dimension.id}`,
      label: dimension.id,
      title: dimension.label,
      keyOf: (result: Result) => dimension.valueOf(result),
    })),
    ...judged.map(metricColumn),
    ...(hasRivals
      ? [
          {
            id: 'pace',
            label: 'Of fastest',
            title: 'Speed against the fastest variant of the same problem on the same device',
            startsDescending: true,
            keyOf: ({ index }: Result) => standings.get(index)?.pace,
          },
        ]
      : []),
    ...(hasPlaces
      ? [
          {
            id: 'share',
            label: 'Of ceiling',
            title: "Share of the device's measured ceiling that binds it",
            startsDescending: true,
            keyOf: ({ index }: Result) => places.get(index)?.share,
          },
        ]
      : []),
    ...computed.map(metricColumn),
    { id: 'status', label: 'Check', keyOf: checkKey },
  ]);
  const sorted = $derived(sorting.apply(results, columns));
  const onPage = $derived(sorted.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE));
  const warnings = $derived(new WarningList(onPage));

  $effect(() => onorder(sorted.map(({ index }) => index)));
</script>

{#snippet metricCell(result: Result, metric: Metric)}
  {const estimate = $derived(estimateOf(result, metric))}
  <td class={['number', { headline: metric === metrics[0] }]}>
    {estimate ? formatReading(estimate.value, metric) : '–'}
    {#if metric === TIME_METRIC && result.seconds}
      <span class="muted small aside">{formatUncertainty(result.seconds)}</span>
    {:else if metric === errorMetric && errorStandings.size > 0}
      {const standing = $derived(errorStandings.get(result.index))}
      <span class="aside">
        {#if standing}<span class={['badge', standing.isNearLowest ? 'good' : 'warn']}>{standing.text}</span>{/if}
      </span>
    {/if}
  </td>
{/snippet}

{#snippet shareCell({ index }: Result)}
  {const place = $derived(places.get(index))}
  <td class="ceiling" title={place && `Of ${formatCeiling(place.roof, place.value)}, from run ${place.runId}`}>
    <span>{place ? formatShare(place.share) : '–'}</span>
    {#if place}<span class="muted small">{boundName(place)}</span>{/if}
  </td>
{/snippet}

<section class="card">
  <header class="row wrap">
    <h2>Cases</h2>
    <span class="muted grow">{results.length.toLocaleString('en-US')}</span>
    <ParamChips params={shared} folded={workload.axes.filter(({ isAdvanced }) => isAdvanced).map(({ id }) => id)} />
  </header>
  <div class="table-scroll">
    <table aria-label="Cases">
      <SortableHead {columns} {sorting} />
      <tbody>
        {#each onPage as result (result.index)}
          <tr class="clickable" onclick={() => onopen(result.index)}>
            <td><button class="link" aria-label="Open case {result.index + 1}">{result.index + 1}</button></td>
            {#each dimensions as dimension (dimension.id)}
              {const value = $derived(dimension.valueOf(result))}
              {const name = $derived(value === undefined ? '–' : dimension.nameOf(value, false))}
              <td class={['clip value', { muted: value === undefined }]} title={String(value ?? '')}>
                {name}
              </td>
            {/each}
            {#if result.seconds}
              {#each judged as metric (metric.id)}{@render metricCell(result, metric)}{/each}
              {#if hasRivals}<td><PaceBar standing={standings.get(result.index)} /></td>{/if}
              {#if hasPlaces}{@render shareCell(result)}{/if}
              {#each computed as metric (metric.id)}{@render metricCell(result, metric)}{/each}
            {:else}
              <td
                class="muted small clip message"
                colspan={metrics.length + Number(hasRivals) + Number(hasPlaces)}
                title={result.message}
              >
                {result.message}
              </td>
            {/if}
            <td><CaseOutcome {run} {result} mark={warnings.markOf(result)} /></td>
          </tr>
          <WarningRow lines={warnings.linesFirstAt(result)} span={columns.length} />
        {/each}
      </tbody>
    </table>
  </div>
  <Pager noun="cases" size={PAGE_SIZE} total={sorted.length} bind:page />
</section>

<style>
  header {
    padding: 13px 18px 6px;
  }

  /* However many axes there are, the check stays in sight. */
  table :global(tr > :last-child) {
    position: sticky;
    right: 0;
    background: inherit;
  }

  table :global(:where(tr)) {
    background: var(--surface);
  }

  @media (width < 1300px) {
    table {
      font-size: 12.5px;
    }

    table :global(:is(th, td):not(:first-child, :last-child)) {
      padding-inline: 5px;
    }

    table :global(th) {
      vertical-align: bottom;
      white-space: normal;
    }

    table .aside:not(.small) {
      min-width: 0;
    }
  }

  .value {
    max-width: 180px;
  }

  .headline {
    font-weight: 600;
  }

  .aside {
    display: inline-block;
    min-width: 46px;
    font-weight: 400;

    &:not(.small) {
      min-width: 60px;
    }
  }

  .ceiling {
    white-space: nowrap;

    > :first-child {
      display: inline-block;
      min-width: 3em;
      text-align: right;
    }
  }

  .message {
    max-width: 0;
  }
</style>
