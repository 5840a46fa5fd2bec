<script lang="ts">
  import type { ActiveElement, TooltipItem, ChartType } from 'chart.js';
  import { drawingOf, pagingOf, type AnyChart } from '../../app/present/charts/any-chart.ts';
  import { Chart as ChartJs } from '../../app/present/charts/chart-js.ts';
  import { currentTheme } from './theme.ts';

  interface Props {
    chart: AnyChart;
    /** What the chart shows, for those who cannot see it. Its title, unless given. */
    description?: string;
    /** One of the pages of `pagingOf`. Without it, the whole chart is drawn. */
    page?: number;
    /** Replaces the height that the chart asks for. */
    height?: number;
    /** Gets the target of the element that was clicked, which for most charts is the index of a result. */
    onpick?: (target: number) => void;
  }
  let { chart, description, page, height, onpick }: Props = $props();

  const drawing = $derived(drawingOf(chart, currentTheme(), page === undefined ? chart : pagingOf(chart).pageAt(page)));

  function draw(canvas: HTMLCanvasElement): () => void {
    const { config, tooltipAt } = drawing;
    const tooltipOf = ({ datasetIndex, dataIndex }: TooltipItem<ChartType>) => tooltipAt?.(datasetIndex, dataIndex);
    const targetOf = ([element]: ActiveElement[]) =>
      element && tooltipAt?.(element.datasetIndex, element.index)?.target;
    const drawn = new ChartJs(canvas, {
      ...config,
      options: {
        ...config.options,
        plugins: {
          ...config.options?.plugins,
          tooltip: {
            filter: (item) => tooltipOf(item) !== undefined,
            callbacks: { title: ([item]) => item && tooltipOf(item)?.heading, label: (item) => tooltipOf(item)?.lines },
          },
        },
        onHover: (_event, elements) =>
          (canvas.style.cursor = onpick && targetOf(elements) !== undefined ? 'pointer' : ''),
        onClick(_event, elements) {
          const target = targetOf(elements);
          // Picking may destroy the chart, which is still handling this event.
          if (target !== undefined) setTimeout(() => onpick?.(target));
        },
      },
    });
    return () => drawn.destroy();
  }
</script>

<div role="img" aria-label={description ?? drawing.title} style:height="{height ?? drawing.height}px">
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
