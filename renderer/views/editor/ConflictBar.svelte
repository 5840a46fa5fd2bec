<script lang="ts">
  import { diffOf, listingOf } from '../../../app/analysis/compare/line-diff.ts';
  import { plural } from '../../../app/model/format.ts';
  import type { EditorFile } from '../../state/editor/editor-file.svelte.ts';
  import { attempt } from '../../state/toasts.svelte.ts';
  import CodeBlock from '../../ui/CodeBlock.svelte';
  import { passFocusOn } from '../../ui/focus.ts';

  let { file }: { file: EditorFile } = $props();

  const diff = $derived(diffOf(listingOf(file.name, file.diskText ?? ''), listingOf(file.name, file.text)));
</script>

<div class="conflict" {@attach passFocusOn}>
  <div class="row wrap compact" role="alert">
    {#if file.conflict === 'removed'}
      <p>{file.name} is no longer on disk.</p>
      <button class="button" onclick={() => attempt(() => file.overwrite())}>Save it again</button>
    {:else}
      <p>{file.name} changed on disk, and has unsaved changes here.</p>
      <button class="button" onclick={() => attempt(() => file.revert())}>Load from disk</button>
      <button class="button" onclick={() => attempt(() => file.overwrite())}>Overwrite with mine</button>
    {/if}
  </div>
  {#if file.conflict === 'changed'}
    {#if typeof diff === 'number'}
      <p class="small">At least {plural(diff, 'line')} differ, too many to show.</p>
    {:else if diff === ''}
      <p class="small">They differ only in the line break at the end.</p>
    {:else}
      <div class="row small"><span data-tone="bad">− on disk</span><span data-tone="good">+ mine</span></div>
      <!-- It scrolls, so it takes the focus. -->
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <div class="diff" tabindex="0">
        <CodeBlock label="differences" language="diff" text={diff.slice(diff.indexOf('\n@@') + 1)} />
      </div>
    {/if}
  {/if}
</div>

<style>
  .conflict {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 4px;
    max-height: 45%;
    padding: 7px 10px 9px 16px;
    background: var(--warn-soft);
  }

  p {
    color: var(--warn);
    overflow-wrap: anywhere;
  }

  .wrap p {
    flex: 1 1 200px;
  }

  .diff {
    min-height: 0;
    overflow-y: auto;
    border-radius: 8px;
  }
</style>
