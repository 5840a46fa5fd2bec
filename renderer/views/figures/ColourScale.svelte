<script lang="ts">
  import type { Slice } from '../../../app/model/results/figure.ts';
  import { formatTick } from '../../../app/present/charts/figures.ts';
  import { heatColour } from '../../../app/present/charts/palette.ts';

  let { value }: { value: Slice['value'] } = $props();

  const STOPS = Array.from({ length: 9 }, (_, at) => heatColour(at / 8)).join();

  const [low, high] = $derived(value.range.map((end) => formatTick(Number(end.toPrecision(3)))));
</script>

<span class="row small muted" role="img" aria-label="Colour scale: {value.label} from {low} to {high} {value.unit}">
  {low}
  <span class="bar" style:background="linear-gradient(to right, {STOPS})"></span>
  {high}
  {value.unit}{value.scale === 'log' ? ', log scale' : ''}
</span>

<style>
  .row {
    gap: 6px;
    white-space: nowrap;
  }

  .bar {
    width: 84px;
    height: 9px;
    border-radius: 2px;
  }
</style>
