<script lang="ts">
  import { formatNumber } from '../../../app/model/format.ts';
  import type { Slice } from '../../../app/model/results/figure.ts';
  import { metricTitle } from '../../../app/model/results/metrics.ts';
  import {
    formatTick,
    LEVEL_COLOURS,
    LEVELS,
    nearestIndex,
    pixelsOf,
    shapeOfSlice,
    ticksWithin,
    valueAlong,
  } from '../../../app/present/charts/figures.ts';
  import ColourScale from './ColourScale.svelte';

  let { slice, time = 0 }: { slice: Slice; time?: number } = $props();

  const MOST_HEIGHT = 260;
  const TICK_ROOM = { across: 56, up: 30 };

  let width = $state(0);
  /** As fractions of the picture, from its top left. */
  let pointer = $state.raw<{ across: number; down: number }>();

  const { x, y, value } = $derived(slice);
  const { aspect, isToScale } = $derived(shapeOfSlice(slice));
  const frame = $derived(slice.time ? nearestIndex(slice.time.values, time) : 0);
  const pixels = $derived(pixelsOf(slice, frame));
  const moment = $derived(slice.time ? ` at ${formatTick(slice.time.values[frame])} ${slice.time.unit}` : '');
  const stepsIn = (length: number, room: number): number => Math.min(8, Math.max(3, Math.floor(length / room)));

  const reading = $derived.by(() => {
    if (!pointer) return undefined;
    const cellAt = (fraction: number, count: number): number =>
      Math.min(count - 1, Math.max(0, Math.floor(fraction * count)));
    const [column, row] = [cellAt(pointer.across, x.count), cellAt(pointer.down, y.count)];
    const level = pixels[row * x.count + column];
    const told = (quantity: Slice['value'], fraction: number): string =>
      `${formatNumber(valueAlong(quantity, fraction))} ${quantity.unit}`.trim();
    const place = `${x.label} ${told(x, (column + 0.5) / x.count)}, ${y.label} ${told(y, 1 - (row + 0.5) / y.count)}`;
    // A log scale has no zero: its lowest colour stands for all that is fainter.
    const bound = value.scale === 'log' && level === 0 ? '≤ ' : '';
    return { value: bound + told(value, level / (LEVELS - 1)), place };
  });

  function paint(canvas: HTMLCanvasElement): void {
    const image = new ImageData(x.count, y.count);
    image.data.fill(255);
    pixels.forEach((level, pixel) => image.data.set(LEVEL_COLOURS[level], 4 * pixel));
    [canvas.width, canvas.height] = [image.width, image.height];
    canvas.getContext('2d')?.putImageData(image, 0, 0);
  }

  function follow({ offsetX, offsetY }: PointerEvent): void {
    pointer = { across: offsetX / width, down: (offsetY * aspect) / width };
  }
</script>

<figure style:--most-width="{MOST_HEIGHT * aspect}px">
  <figcaption class="row wrap">
    <strong>{slice.title}</strong>
    <ColourScale {value} />
  </figcaption>
  <div class="axes small muted">
    <span class="up">{metricTitle(y)}</span>
    <div
      class="picture"
      role="img"
      aria-label="{slice.title}{moment}"
      style:aspect-ratio={aspect}
      bind:clientWidth={width}
    >
      <canvas {@attach paint} onpointermove={follow} onpointerleave={() => (pointer = undefined)}></canvas>
      {#each ticksWithin(x.range, stepsIn(width, TICK_ROOM.across)) as { label, fraction }, at (at)}
        <span class="tick below" style:left="{100 * fraction}%">{label}</span>
      {/each}
      {#each ticksWithin(y.range, stepsIn(width / aspect, TICK_ROOM.up)) as { label, fraction }, at (at)}
        <span class="tick beside" style:bottom="{100 * fraction}%">{label}</span>
      {/each}
    </div>
    <p class="across clip">
      {#if reading}
        <b>{reading.value}</b> at {reading.place}
      {:else}
        {metricTitle(x)}{isToScale ? '' : ' · not to scale'}
      {/if}
    </p>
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

  figcaption {
    justify-content: space-between;
    gap: 0 12px;
    max-width: max(420px, 48px + var(--most-width));
    align-content: start;
    margin-bottom: 6px;
    overflow-wrap: anywhere;
  }

  strong,
  b {
    color: var(--text);
    font-weight: 600;
  }

  .axes {
    display: grid;
    grid-template-columns: 48px minmax(0, var(--most-width));
    align-content: start;
    row-gap: 19px;
    font-variant-numeric: tabular-nums;
  }

  .up {
    place-self: center start;
    line-height: 14px;
    white-space: nowrap;
    writing-mode: sideways-lr;
  }

  .picture {
    position: relative;
    align-self: center;
  }

  canvas {
    position: absolute;
    width: 100%;
    height: 100%;
    cursor: crosshair;
    image-rendering: pixelated;
  }

  .tick {
    position: absolute;
    font-size: 11px;
    line-height: 14px;
    white-space: nowrap;
    pointer-events: none;
  }

  .below {
    top: 100%;
    padding-top: 5px;
    background: linear-gradient(var(--line-strong) 0 0) top / 1px 4px no-repeat;
    translate: -50% 0;
  }

  .beside {
    right: 100%;
    padding-right: 7px;
    background: linear-gradient(var(--line-strong) 0 0) right / 4px 1px no-repeat;
    translate: 0 50%;
  }

  .across {
    grid-column: 2;
    text-align: center;
  }
</style>
