<script lang="ts">
  import { plural } from '../../../app/model/format.ts';
  import { deleteRuns, restoreRuns } from '../../state/actions.ts';
  import { navigation } from '../../state/navigation.svelte.ts';
  import ExportMenu from './ExportMenu.svelte';
  import { historySearch } from './search.svelte.ts';
  import type { Selection } from './selection.svelte.ts';

  let { selection }: { selection: Selection } = $props();

  const { ids, hiddenCount } = $derived(selection);
</script>

<div class="row floating" role="group" aria-label="Selected runs">
  <strong>{plural(ids.length, 'run')} selected</strong>
  {#if hiddenCount > 0}<span class="muted">and {hiddenCount} hidden by the filters, which no action takes</span>{/if}
  <button class="button quiet" onclick={() => selection.clear()}>Deselect</button>
  <span class="grow"></span>
  {#if historySearch.showsDeleted}
    <button class="button primary" onclick={() => restoreRuns(ids)}>Restore</button>
  {:else}
    <button class="button" onclick={() => deleteRuns(ids)}>Delete</button>
    <ExportMenu runIds={ids} />
    <button class="button primary" onclick={() => navigation.go({ name: 'compare', runIds: ids })}>Compare</button>
  {/if}
</div>

<style>
  div {
    position: sticky;
    bottom: 14px;
    padding: 9px 10px 9px 18px;
  }
</style>
