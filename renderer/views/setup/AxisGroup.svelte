<script lang="ts">
  import { untrack } from 'svelte';
  import { formatAxisValue } from '../../../app/model/format.ts';
  import type { Axis, AxisValues } from '../../../app/model/workloads/workload.ts';
  import { draft } from '../../state/draft.svelte.ts';
  import AxisField from './AxisField.svelte';

  interface Props {
    title: string;
    hint: string;
    axes: Axis[];
    values: AxisValues;
    leftOut: AxisValues;
  }
  let { title, hint, axes, values, leftOut }: Props = $props();

  const ALWAYS_SHOWN = 4;
  const FOLDS_ABOVE = 6;

  function lessUsed(): Axis[] {
    if (draft.workload.axes.some(({ isAdvanced }) => isAdvanced)) return axes.filter(({ isAdvanced }) => isAdvanced);
    return axes.length > FOLDS_ABOVE ? axes.slice(ALWAYS_SHOWN) : [];
  }

  // Decided once, so that an axis does not move while the user is editing it.
  const folded = untrack(() => lessUsed().filter(({ id }) => !(id in draft.axes) && (values[id]?.length ?? 0) < 2));
  const summary = $derived(
    folded.map(({ id }) => `${id} ${values[id]?.map(formatAxisValue).join(', ') ?? ''}`).join(' · '),
  );
</script>

{#if axes.length > 0}
  <section class="card">
    <header class="row">
      <h2>{title}</h2>
      <span class="muted small">{hint}</span>
    </header>
    {#each axes.filter((axis) => !folded.includes(axis)) as axis (axis.id)}<AxisField
        {axis}
        {values}
        {leftOut}
      />{/each}
    {#if folded.length > 0}
      <details>
        <summary class="clip">{folded.length} more <span class="small">{summary}</span></summary>
        {#each folded as axis (axis.id)}<AxisField {axis} {values} {leftOut} />{/each}
      </details>
    {/if}
  </section>
{/if}

<style>
  header {
    align-items: baseline;
    padding: 11px 18px;
  }

  summary {
    width: auto;
    padding: 10px 18px;
    border-top: 1px solid var(--line);

    span {
      margin-left: 8px;
      font-weight: 400;
    }
  }
</style>
