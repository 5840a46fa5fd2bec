<script lang="ts">
  import Funnel from '@lucide/svelte/icons/funnel';
  import type { Dimension } from '../../../app/analysis/compare/dimensions.ts';
  import Select from '../../ui/Select.svelte';

  let { dimensions, filters = $bindable() }: { dimensions: Dimension[]; filters: Record<string, string> } = $props();
</script>

<div class="row wrap" role="group" aria-label="Narrow the chart and the table">
  <span class="row muted small"><Funnel size={13} />Only</span>
  {#each dimensions as dimension (dimension.id)}
    {const { id, values } = $derived(dimension)}
    <span class={{ active: filters[id] }}>
      <Select
        bare
        label="Only {id}"
        options={[
          { id: '', label: `any ${id}` },
          ...values.map((value) => ({ id: String(value), label: dimension.nameOf(value, true) })),
        ]}
        value={filters[id] ?? ''}
        onchange={(value) => (filters[id] = value)}
      />
    </span>
  {/each}
  {#if Object.values(filters).some(Boolean)}
    <button class="link small" onclick={() => (filters = {})}>Show all</button>
  {/if}
</div>

<style>
  div {
    gap: 6px;
    padding: 8px 18px;

    :global(select) {
      height: 26px;
      border-color: transparent;
      background-color: var(--sunken);
      color: var(--muted);
      font-size: 12px;
    }
  }

  .active :global(select) {
    background-color: var(--accent-soft);
    color: var(--accent);
    font-weight: 560;
  }
</style>
