<script lang="ts" generics="Row">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import type { Column, Sorting } from './sorting.svelte.ts';

  let { columns, sorting }: { columns: Column<Row>[]; sorting: Sorting<Row> } = $props();

  const direction = $derived(sorting.isDescending ? 'descending' : 'ascending');
  const Arrow = $derived(sorting.isDescending ? ArrowDown : ArrowUp);
</script>

<thead>
  <tr>
    {#each columns as column (column.id)}
      {const isSorted = $derived(sorting.columnId === column.id)}
      <th class={{ number: column.isNumber }} aria-sort={isSorted ? direction : undefined}>
        <button title={column.title} onclick={() => sorting.toggle(column)}>
          {column.label}{#if isSorted}<Arrow size={12} />{/if}
        </button>
      </th>
    {/each}
  </tr>
</thead>

<style>
  button {
    display: inline-flex;
    align-items: center;
    gap: 3px;
  }

  button:hover,
  [aria-sort] {
    color: var(--text);
  }
</style>
