<script lang="ts">
  import { formatRatio } from '../../../app/analysis/wording.ts';
  import { formatSeconds, plural } from '../../../app/model/format.ts';
  import type { RaceOutcome } from '../../../app/model/tuning.ts';

  let { improvements, tried }: Pick<RaceOutcome, 'improvements' | 'tried'> = $props();

  const [first, best] = $derived([improvements[0], improvements[improvements.length - 1]]);
  const gain = $derived(first.seconds / best.seconds);
  const steps = $derived(
    improvements.map(({ tried: after, seconds }) => {
      const x = (100 * (after - first.tried)) / (tried - first.tried + 1);
      return `H${x}V${4 + (82 * Math.log(first.seconds / seconds)) / Math.log(gain)}`;
    }),
  );
  const line = $derived(`M0 4${steps.join('')}H100`);
</script>

<figure>
  <p class="eyebrow">Best time during the search</p>
  <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
    <path class="area" d="{line}V100H0Z" />
    <path class="line" d={line} />
  </svg>
  <figcaption class="muted small">
    From {formatSeconds(first.seconds)} to {formatSeconds(best.seconds)}, {formatRatio(gain)} as fast, after
    {plural(best.tried, 'case')}
  </figcaption>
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
