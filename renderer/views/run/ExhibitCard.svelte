<script lang="ts">
  import ImageDown from '@lucide/svelte/icons/image-down';
  import type { Exhibit } from '../../../app/analysis/studies/study.ts';
  import ChartCanvas from '../../charts/ChartCanvas.svelte';
  import { drawResults } from '../../charts/draw-results.ts';
  import { currentLook } from '../../charts/look.ts';
  import { savePng } from '../../charts/save-png.ts';
  import PlainTable from '../../ui/PlainTable.svelte';

  let { exhibit, onopen }: { exhibit: Exhibit; onopen: (index: number) => void } = $props();

  const { title, caption } = $derived(exhibit);
  const drawing = $derived('chart' in exhibit && drawResults(exhibit.chart, exhibit.chart, currentLook()));
</script>

<section class="card padded stack" aria-label={title}>
  <div class="row">
    <div class="grow">
      <h2>{title}</h2>
      <p class="muted small">{caption}</p>
    </div>
    {#if drawing}
      <button
        class="button quiet icon"
        aria-label="Save “{title}” as PNG"
        title="Save as PNG"
        onclick={() => savePng(drawing, 'weir-chart', { title, subtitle: '' })}
      >
        <ImageDown size={17} />
      </button>
    {/if}
  </div>
  {#if 'table' in exhibit}
    <PlainTable table={exhibit.table} label={title} />
  {:else if drawing}
    <ChartCanvas {drawing} description="{title}. The table has the figures." onpick={onopen} />
  {/if}
</section>
