<script lang="ts">
  import ImageDown from '@lucide/svelte/icons/image-down';
  import type { SimpleSection } from '../../../app/model/workloads/study.ts';
  import Chart from '../../charts/Chart.svelte';
  import { savePng } from '../../charts/save-png.ts';
  import PlainTable from '../../ui/PlainTable.svelte';

  let { exhibit, onopen }: { exhibit: SimpleSection; onopen: (index: number) => void } = $props();

  /** A chart of so few points shares its row with another. */
  const MAX_SMALL_POINTS = 7;

  const { title, caption } = $derived(exhibit);
  const chart = $derived('chart' in exhibit && exhibit.chart);
  const isSmall = $derived(
    'chart' in exhibit && exhibit.chart.series.flatMap(({ points }) => points).length <= MAX_SMALL_POINTS,
  );
</script>

<section class={['card padded stack', { half: isSmall }]} aria-label={title}>
  <div class="row">
    <div class="grow">
      <h2>{title}</h2>
      <p class="muted small">{caption}</p>
    </div>
    {#if chart}
      <button
        class="button quiet icon"
        aria-label="Save “{title}” as PNG"
        title="Save as PNG"
        onclick={() => savePng(chart, 'weir-chart', { title, subtitle: '' })}
      >
        <ImageDown size={17} />
      </button>
    {/if}
  </div>
  {#if 'table' in exhibit}
    <PlainTable table={exhibit.table} label={title} />
  {:else if chart}
    <Chart {chart} description="{title}. The table has the figures." onpick={onopen} />
  {/if}
</section>

<style>
  section {
    flex: 1 1 100%;
    min-width: 0;
    align-content: start;
  }

  .half {
    flex-basis: max(420px, 40%);
  }
</style>
