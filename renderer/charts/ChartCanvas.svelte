<script lang="ts">
  import { Chart } from 'chart.js';
  import type { Drawing } from './drawing.ts';

  interface Props {
    drawing: Drawing;
    /** What the chart shows, for those who cannot see it. */
    description: string;
    onpick?: (target: number) => void;
  }
  let { drawing, description, onpick }: Props = $props();

  function draw(canvas: HTMLCanvasElement): () => void {
    const { config, targetAt } = drawing;
    const { options, ...rest } = config();
    const chart = new Chart(canvas, {
      ...rest,
      options: {
        ...options,
        onHover: (_event, elements) => (canvas.style.cursor = onpick && elements.length > 0 ? 'pointer' : ''),
        onClick(_event, [element]) {
          const target = element && targetAt?.(element.datasetIndex, element.index);
          // Picking may destroy the chart, which is still handling this event.
          if (target !== undefined) setTimeout(() => onpick?.(target));
        },
      },
    });
    return () => chart.destroy();
  }
</script>

<div role="img" aria-label={description} style:height="{drawing.height}px">
  <canvas {@attach draw}></canvas>
</div>

<style>
  div {
    position: relative;
  }

  canvas {
    position: absolute;
  }
</style>
