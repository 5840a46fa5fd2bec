<script lang="ts">
  import { costIn, formatCost } from '../../../app/analysis/ranking/objective.ts';
  import { plural } from '../../../app/model/format.ts';
  import type { Objective, SearchOutcome } from '../../../app/model/results/tuning.ts';
  import { formatRatio } from '../../../app/model/wording.ts';

  let {
    improvements,
    tried,
    objective = 'time',
  }: Pick<SearchOutcome, 'improvements' | 'tried'> & { objective?: Objective } = $props();

  const [first, best] = $derived([improvements[0], improvements[improvements.length - 1]]);
  const gain = $derived(costIn(first, objective) / costIn(best, objective));
  const steps = $derived(
    improvements.map((step) => {
      const x = (100 * (step.tried - first.tried)) / (tried - first.tried + 1);
      return `H${x}V${4 + (82 * Math.log(costIn(first, objective) / costIn(step, objective))) / Math.log(gain)}`;
    }),
  );
  const line = $derived(`M0 4${steps.join('')}H100`);
</script>

<figure>
  <p class="eyebrow">Best {objective} during the search</p>
  <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
    <path class="area" d="{line}V100H0Z" />
    <path class="line" d={line} />
  </svg>
  <figcaption class="muted small">
    From {formatCost(first, objective)} to {formatCost(best, objective)}, {formatRatio(gain)}
    {objective === 'energy' ? 'as efficient' : 'as fast'}, after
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
