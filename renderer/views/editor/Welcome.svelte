<script lang="ts">
  import FileCode from '@lucide/svelte/icons/file-code';
  import FilePlus from '@lucide/svelte/icons/file-plus';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import { fileNameOf } from '../../../app/model/format.ts';
  import { call } from '../../state/bridge.ts';
  import { editor } from '../../state/editor/editor.svelte.ts';
  import { newExperiment } from '../../state/editor/new-experiment.svelte.ts';
  import { Query } from '../../state/query.svelte.ts';
  import { passFocusOn } from '../../ui/focus.ts';

  const recent = new Query(() => call('recentFiles'));
  const examples = new Query(() => call('examples'));
</script>

<div class="page narrow" {@attach passFocusOn}>
  <section class="card row invitation">
    <FileCode class="icon-tile" size={26} />
    <div class="grow">
      <h1>Bring your own kernel</h1>
      <p class="muted">
        Drop an OpenCL <code>.cl</code>, CUDA <code>.cu</code> or Brook <code>.br</code> file here, and check, sweep and tune
        it with no host code.
      </p>
    </div>
    <div class="row">
      <button class="button primary" onclick={() => editor.choose()}><FolderOpen size={15} />Open…</button>
      <button class="button" onclick={() => newExperiment.ask()}><FilePlus size={15} />New…</button>
    </div>
  </section>

  {#if recent.value?.length}
    <h2 class="eyebrow">Recent</h2>
    <ul class="card" aria-label="Recent files">
      {#each recent.value as { path, place, hasUnsavedText } (path)}
        <li>
          <button class="row list-item flush" title={path} onclick={() => editor.open(path)}>
            <strong>{fileNameOf(path)}</strong>
            <span class="muted small clip grow">{place}</span>
            {#if hasUnsavedText}<span class="badge accent">Unsaved text</span>{/if}
          </button>
        </li>
      {/each}
    </ul>
  {/if}

  {#if examples.value?.length}
    <h2 class="eyebrow">Start from a copy of an example</h2>
    <div class="grid">
      {#each examples.value as { id, name, summary } (id)}
        <button class="card padded" onclick={() => editor.copyExample(id)}>
          <strong>{name}</strong>
          <span class="muted">{summary}</span>
        </button>
      {/each}
    </div>
  {/if}
</div>

<style>
  .invitation {
    --tile-padding: 14px;
    gap: 18px;
    padding: 28px;
    border: 1.5px dashed var(--line-strong);
    border-radius: 14px;
  }

  ul {
    overflow: hidden;
  }

  li + li {
    border-top: 1px solid var(--line);
  }

  .grid {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(240px, 1fr));
    gap: 12px;
  }
</style>
