<script lang="ts">
  import Warnings from './Warnings.svelte';

  /** It goes under the row that it is about, across all `span` columns. */
  let { lines, span }: { lines: string[]; span: number } = $props();
</script>

{#if lines.length > 0}
  <tr><td colspan={span}><Warnings {lines} /></td></tr>
{/if}

<style>
  tr {
    border-top: 0;
  }

  /* The text wraps to the table, and never widens it. */
  td {
    max-width: 0;
    padding-top: 0;
  }
</style>
