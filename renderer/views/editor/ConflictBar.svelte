<script lang="ts">
  import type { EditorFile } from '../../state/editor/editor-file.svelte.ts';
  import { attempt } from '../../state/toasts.svelte.ts';
  import { passFocusOn } from '../../ui/focus.ts';

  let { file }: { file: EditorFile } = $props();
</script>

<div class="row wrap compact" role="alert" {@attach passFocusOn}>
  {#if file.conflict === 'removed'}
    <p>{file.name} is no longer on disk.</p>
    <button class="button" onclick={() => attempt(() => file.overwrite())}>Save it again</button>
  {:else}
    <p>{file.name} changed on disk, and has unsaved changes here.</p>
    <button class="button" onclick={() => attempt(() => file.revert())}>Load from disk</button>
    <button class="button" onclick={() => attempt(() => file.overwrite())}>Overwrite with mine</button>
  {/if}
</div>

<style>
  div {
    padding: 7px 10px 7px 16px;
    background: var(--warn-soft);
  }

  p {
    flex: 1 1 200px;
    color: var(--warn);
    overflow-wrap: anywhere;
  }
</style>
