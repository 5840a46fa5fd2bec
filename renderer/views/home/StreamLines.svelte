<script lang="ts">
  const RADII = Array.from({ length: 9 }, (_, line) => 66 + line * 19);
</script>

<!-- Water over a weir, as in the icon. -->
<svg viewBox="0 0 480 300" preserveAspectRatio="xMaxYMax meet" aria-hidden="true">
  {#each RADII as radius, line (radius)}
    <path d="M-300 {254 - radius}H220a{radius} {radius} 0 0 1 {radius} {radius}V300" opacity={0.9 - line * 0.09} />
  {/each}
  <path class="weir" d="M-300 203h520a51 51 0 0 1 51 51v46H-300z" />
</svg>

<style>
  svg {
    position: absolute;
    right: 0;
    bottom: 0;
    z-index: -1;
    /* Clear of the words and the buttons. */
    width: clamp(0px, 100% - 560px, 44%);
    height: 100%;
    mask-image: linear-gradient(to right, transparent 4%, black 50%);
  }

  path {
    fill: none;
    stroke: var(--accent);
    stroke-width: 7;
  }

  .weir {
    fill: #ffc65c;
    stroke: none;
  }
</style>
