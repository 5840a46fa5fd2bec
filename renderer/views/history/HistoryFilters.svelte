<script lang="ts">
  import type { HistoryFacets } from '../../../app/model/results/history.ts';
  import { call } from '../../state/bridge.ts';
  import { historyQuery } from '../../state/query.svelte.ts';
  import Select from '../../ui/Select.svelte';
  import { historySearch } from './search.svelte.ts';

  const facets = historyQuery(() => call('facets'));

  const named = (names: string[] = []) => names.map((name) => ({ id: name, label: name }));
  const { titles = {}, devices = [] } = $derived(facets.value ?? ({} as Partial<HistoryFacets>));
  const lists = $derived([
    {
      key: 'workload',
      name: 'Workload',
      options: Object.entries(titles)
        .map(([id, label]) => ({ id, label }))
        .sort((a, b) => a.label.localeCompare(b.label)),
    },
    { key: 'device', name: 'Device', options: devices },
    { key: 'driver', name: 'Driver', options: named(facets.value?.drivers) },
    { key: 'label', name: 'Label', options: named(facets.value?.labels) },
  ] as const);
  const DATES = [
    { key: 'from', name: 'From' },
    { key: 'to', name: 'To' },
  ] as const;
</script>

<div class="row wrap" role="group" aria-label="Filters">
  {#each lists as { key, name, options } (key)}
    <Select
      bare
      label={name}
      options={[{ id: '', label: `Any ${key}` }, ...options]}
      value={historySearch.filters[key]}
      onchange={(value) => historySearch.narrow({ [key]: value })}
    />
  {/each}
  <span class="row">
    {#each DATES as { key, name } (key)}
      <label class="row">
        <span class="muted small">{name}</span>
        <input
          type="date"
          max="9998-12-31"
          bind:value={() => historySearch.filters[key], (date) => historySearch.narrow({ [key]: date })}
        />
      </label>
    {/each}
  </span>
  {#if historySearch.isFiltered}<button class="link" onclick={() => historySearch.clear()}>Clear</button>{/if}
</div>

<style>
  div :global(select) {
    max-width: 160px;
  }
</style>
