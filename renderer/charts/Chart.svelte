<script lang="ts">
  import type { AnyChart } from '../../app/present/charts/any-chart.ts';
  import ChartCanvas from './ChartCanvas.svelte';
  import { drawingOf } from './draw-results.ts';
  import { currentLook } from './look.ts';

  interface Props {
    chart: AnyChart;
    /** What the chart shows, for those who cannot see it. */
    description: string;
    /** One of the pages of `pagingOf`. Without it, the whole chart is drawn. */
    page?: number;
    /** Replaces the height that the chart asks for. */
    height?: number;
    /** Gets the index of the result that was clicked. */
    onpick?: (target: number) => void;
  }
  let { chart, description, page, height, onpick }: Props = $props();

  const drawing = $derived(drawingOf(chart, currentLook(), page));
</script>

<ChartCanvas drawing={{ ...drawing, height: height ?? drawing.height }} {description} {onpick} />
