<script lang="ts">
  import type { BlockOf } from '../../../app/present/section.ts';

  let { block }: { block: BlockOf<'steps'> } = $props();

  const line = $derived(`M0 4${block.points.map(([x, y]) => `H${100 * x}V${4 + 82 * y}`).join('')}H100`);
</script>

<figure>
  <p class="eyebrow">{block.label}</p>
  <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
    <path class="area" d="{line}V100H0Z" />
    <path class="line" d={line} />
  </svg>
  <figcaption class="muted small">{block.caption}</figcaption>
</figure>

<style>
  svg {
    display: block;
    width: 100%;
    height: 72px;
    margin: 6px 0 4px;
  }

  .area {
    fill: var(--accent-soft);
  }

  .line {
    fill: none;
    stroke: var(--accent);
    stroke-width: 2;
    vector-effect: non-scaling-stroke;
  }
</style>
