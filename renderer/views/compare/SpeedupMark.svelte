<script lang="ts">
  import type { Judgement } from '../../../app/model/results/comparison.ts';

  /** `reach` is the logarithm of the ratio at either end. */
  let { judgement, reach }: { judgement: Judgement; reach: number } = $props();

  const place = (ratio: number): string => `${50 + 47 * Math.max(-1, Math.min(1, Math.log(ratio) / reach))}%`;
</script>

<svg class={judgement.verdict} aria-hidden="true">
  <line class="unity" x1="50%" x2="50%" y1="0" y2="100%" />
  {#if judgement.interval}
    <line class="interval" x1={place(judgement.interval[0])} x2={place(judgement.interval[1])} y1="50%" y2="50%" />
  {/if}
  <circle cx={place(judgement.speedup)} cy="50%" r="4" />
</svg>

<style>
  svg {
    width: clamp(70px, 36vw - 300px, 220px);
    height: 36px;
    color: var(--muted);
    fill: currentColor;
  }

  .faster {
    color: var(--good);
  }

  .slower {
    color: var(--bad);
  }

  .unity {
    stroke: var(--line-strong);
  }

  .interval {
    opacity: 0.4;
    stroke: currentColor;
    stroke-linecap: round;
    stroke-width: 4;
  }
</style>
