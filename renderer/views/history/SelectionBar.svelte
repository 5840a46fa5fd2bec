<script lang="ts">
  import { plural } from '../../../app/model/format.ts';
  import { deleteRuns } from '../../state/actions.ts';
  import { navigation } from '../../state/navigation.svelte.ts';
  import ExportMenu from './ExportMenu.svelte';
  import type { Selection } from './selection.svelte.ts';

  let { selection }: { selection: Selection } = $props();

  async function remove(): Promise<void> {
    await deleteRuns(selection.ids);
    selection.clear();
  }
</script>

<div class="row floating" role="group" aria-label="Selected runs">
  <strong>{plural(selection.ids.length, 'run')} selected</strong>
  <button class="button quiet" onclick={() => selection.clear()}>Deselect</button>
  <span class="grow"></span>
  <button class="button" onclick={remove}>Delete</button>
  <ExportMenu runIds={selection.ids} />
  <button class="button primary" onclick={() => navigation.go({ name: 'compare', runIds: selection.ids })}>
    Compare
  </button>
</div>

<style>
  div {
    position: sticky;
    bottom: 14px;
    padding: 9px 10px 9px 18px;
  }
</style>
