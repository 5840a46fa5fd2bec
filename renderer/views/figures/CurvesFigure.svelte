<script lang="ts">
  import { formatComputed } from '../../../app/analysis/findings/readings.ts';
  import type { Curves } from '../../../app/model/results/figure.ts';
  import { metricTitle } from '../../../app/model/results/metrics.ts';
  import { nearestIndex } from '../../../app/present/charts/figures.ts';
  import ChartCanvas from '../../charts/ChartCanvas.svelte';
  import { drawCurves, type PlotArea } from '../../charts/curves.ts';
  import { currentLook } from '../../charts/look.ts';

  /** `time` is marked; it is absent where the curves run over something else. */
  let { figure, time }: { figure: Curves; time?: number } = $props();

  let area = $state.raw<PlotArea>();

  const look = $derived(currentLook());
  const drawing = $derived(drawCurves(figure, look, (laidOut) => (area = laidOut)));
  const point = $derived(time === undefined ? undefined : nearestIndex(figure.x.values, time));
  const quantity = $derived(metricTitle(figure.y));
</script>

<figure>
  <figcaption class="row wrap">
    <strong>{figure.title === figure.y.label ? quantity : `${figure.title}: ${quantity}`}</strong>
    <span class="row wrap legend">
      {#each figure.curves as { label, values }, at (at)}
        <span class="row small entry">
          <span class="swatch" style:background={look.series(at)}></span>
          {#if label !== figure.title}<span class="muted">{label}</span>{/if}
          {#if point !== undefined}<b>{formatComputed(values[point])}</b>{/if}
        </span>
      {/each}
    </span>
  </figcaption>
  <div class="plot">
    <ChartCanvas {drawing} description="{quantity} over {metricTitle(figure.x)}" />
    {#if area && point !== undefined}
      <span
        class="now"
        style:left="{area.pixelOf(figure.x.values[point])}px"
        style:top="{area.top}px"
        style:height="{area.height}px"
      ></span>
    {/if}
  </div>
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

  .plot {
    position: relative;
  }

  .now {
    position: absolute;
    border-left: 1px dashed var(--text);
    pointer-events: none;
  }
</style>
