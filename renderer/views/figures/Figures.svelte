<script lang="ts">
  import type { Figure } from '../../../app/model/results/figure.ts';
  import { metricTitle } from '../../../app/model/results/metrics.ts';
  import { drawableOf, isStrip } from '../../../app/present/charts/figures.ts';
  import Callout from '../../ui/Callout.svelte';
  import CurvesFigure from './CurvesFigure.svelte';
  import SliceFigure from './SliceFigure.svelte';
  import TimeSlider from './TimeSlider.svelte';

  let { figures }: { figures: Figure[] } = $props();

  /** How far along the timeline, from 0 to 1, so that it holds when another case is chosen. */
  let progress = $state(1);

  const { slices, curves, caution } = $derived(drawableOf(figures));
  const areStrips = $derived(slices.length > 0 && slices.every(isStrip));
  const timeline = $derived(
    slices
      .flatMap(({ time }) => time ?? [])
      .sort((a, b) => b.values.length - a.values.length)
      .at(0),
  );
  const lastStep = $derived((timeline?.values.length ?? 1) - 1);
  const step = $derived(Math.round(progress * lastStep));
  const time = $derived(timeline?.values[step]);
</script>

<div class="stack figures">
  {#if caution}<Callout tone="warn" text={caution} />{/if}
  {#if timeline && lastStep > 0}
    <TimeSlider {timeline} {step} onstep={(to) => (progress = to / lastStep)} />
  {/if}
  <div class={['parts', { 'side-by-side': areStrips && curves.length > 0 }]}>
    <div class={['grid', { strips: areStrips }]}>
      {#each slices as slice, at (at)}<SliceFigure {slice} {time} />{/each}
    </div>
    <div class="grid">
      {#each curves as figure, at (at)}
        <CurvesFigure {figure} time={timeline && metricTitle(figure.x) === metricTitle(timeline) ? time : undefined} />
      {/each}
    </div>
  </div>
</div>

<style>
  .figures {
    container-type: inline-size;
  }

  .parts,
  .grid {
    display: grid;
    gap: 10px 28px;
  }

  .grid {
    grid-template-columns: repeat(auto-fit, minmax(210px, 1fr));
  }

  .strips {
    grid-template-columns: minmax(0, 1fr);
  }

  @container (width > 720px) {
    .side-by-side {
      grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);

      .grid {
        grid-template-columns: minmax(0, 1fr);
        align-content: space-between;
      }
    }
  }
</style>
