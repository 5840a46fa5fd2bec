<script lang="ts">
  import { formatNumber } from '../../../app/model/format.ts';
  import type { Slice } from '../../../app/model/results/figure.ts';
  import { LEVELS, nearestIndex, pixelsOf, valueAlong } from '../../../app/present/charts/figures.ts';
  import { pictureBox } from '../../../app/present/charts/kinds/frame.ts';
  import Chart from '../../charts/Chart.svelte';
  import ColourScale from './ColourScale.svelte';

  let { slice, time = 0 }: { slice: Slice; time?: number } = $props();

  let width = $state(0);
  /** As fractions of the picture, from its top left. */
  let pointer = $state.raw<{ across: number; down: number }>();

  const { x, y, value } = $derived(slice);
  const box = $derived(pictureBox(slice, width));
  const frame = $derived(slice.time ? nearestIndex(slice.time.values, time) : 0);
  const pixels = $derived(pixelsOf(slice, frame));

  const reading = $derived.by(() => {
    if (!pointer) return undefined;
    const [column, row] = [Math.floor(pointer.across * x.count), Math.floor(pointer.down * y.count)];
    const level = pixels[row * x.count + column];
    const labelAt = (quantity: Slice['value'], fraction: number): string =>
      `${formatNumber(valueAlong(quantity, fraction))} ${quantity.unit}`.trim();
    const place = `${x.label} ${labelAt(x, (column + 0.5) / x.count)}, ${y.label} ${labelAt(y, 1 - (row + 0.5) / y.count)}`;
    // A log scale has no zero: its lowest colour stands for all that is fainter.
    const bound = value.scale === 'log' && level === 0 ? '≤ ' : '';
    return { value: bound + labelAt(value, level / (LEVELS - 1)), place };
  });

  function follow({ offsetX, offsetY }: PointerEvent): void {
    const [across, down] = [(offsetX - box.left) / box.width, (offsetY - box.top) / box.height];
    pointer = [across, down].every((fraction) => fraction >= 0 && fraction < 1) ? { across, down } : undefined;
  }
</script>

<figure bind:clientWidth={width}>
  <figcaption class="row wrap" style:max-width="{Math.max(420, box.left + box.width)}px">
    <strong>{slice.title}</strong>
    <ColourScale {value} />
  </figcaption>
  <div role="presentation" onpointermove={follow} onpointerleave={() => (pointer = undefined)}>
    <Chart chart={{ kind: 'frame', slice, frame, width }} />
    {#if reading}<p class="small muted clip" style:max-width="{2 * box.left + box.width}px">
        <b>{reading.value}</b> at {reading.place}
      </p>{/if}
  </div>
</figure>

<style>
  /* Pictures side by side stay level when only some captions wrap. */
  figure {
    display: grid;
    grid-row: span 2;
    grid-template: subgrid / minmax(0, 1fr);
    row-gap: 0;
    min-width: 0;
  }

  b {
    color: var(--text);
  }

  div {
    position: relative;
    align-self: start;
    cursor: crosshair;
  }

  /* In place of the axis's title. */
  p {
    position: absolute;
    inset: auto 0 0;
    background: var(--surface);
    font-variant-numeric: tabular-nums;
    text-align: center;
    pointer-events: none;
  }
</style>
