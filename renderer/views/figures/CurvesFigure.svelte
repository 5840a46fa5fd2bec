<script lang="ts">
  import { formatComputed } from '../../../app/analysis/findings/readings.ts';
  import type { Curves } from '../../../app/model/results/figure.ts';
  import { metricTitle } from '../../../app/model/results/metrics.ts';
  import { nearestIndex } from '../../../app/present/charts/figures.ts';
  import Chart from '../../charts/Chart.svelte';
  import { currentTheme } from '../../charts/theme.ts';

  /** `time` is marked; it is absent where the curves run over something else. */
  let { figure, time }: { figure: Curves; time?: number } = $props();

  const theme = $derived(currentTheme());
  const point = $derived(time === undefined ? undefined : nearestIndex(figure.x.values, time));
  const marked = $derived(point === undefined ? undefined : figure.x.values[point]);
  const quantity = $derived(metricTitle(figure.y));
</script>

<figure>
  <figcaption class="row wrap">
    <strong>{figure.title === figure.y.label ? quantity : `${figure.title}: ${quantity}`}</strong>
    <span class="row wrap legend">
      {#each figure.curves as { label, values }, at (at)}
        <span class="row small entry">
          <span class="swatch" style:background={theme.series(at)}></span>
          {#if label !== figure.title}<span class="muted">{label}</span>{/if}
          {#if point !== undefined}<b>{formatComputed(values[point])}</b>{/if}
        </span>
      {/each}
    </span>
  </figcaption>
  <Chart chart={{ ...figure, marked, isCaptioned: true }} description="{quantity} over {metricTitle(figure.x)}" />
</figure>

<style>
  figure {
    min-width: 0;
  }

  .legend {
    gap: 0 12px;
  }

  figcaption {
    justify-content: space-between;
    gap: 0 12px;
    margin-bottom: 4px;
    overflow-wrap: anywhere;
  }

  strong,
  b {
    font-weight: 600;
    font-variant-numeric: tabular-nums;
  }

  .entry {
    gap: 5px;
  }

  .swatch {
    width: 12px;
    height: 3px;
    border-radius: 2px;
  }
</style>
