<script lang="ts">
  import FileCode from '@lucide/svelte/icons/file-code';
  import FilePlus from '@lucide/svelte/icons/file-plus';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import { fileNameOf } from '../../../app/analysis/compare/dimensions.ts';
  import { call } from '../../state/bridge.ts';
  import { editor } from '../../state/editor/editor.svelte.ts';
  import { Query } from '../../state/query.svelte.ts';
  import { passFocusOn } from '../../ui/focus.ts';

  const recent = new Query(() => call('recentFiles'));
  const examples = new Query(() => call('examples'));
</script>

<div class="page" {@attach passFocusOn}>
  <section class="card row invitation">
    <span class="mark"><FileCode size={26} /></span>
    <div class="grow">
      <h1>Bring your own kernel</h1>
      <p class="muted">
        Drop an OpenCL <code>.cl</code> or Brook <code>.br</code> file here, and check, sweep and tune it with no host code.
      </p>
    </div>
    <div class="row">
      <button class="button primary" onclick={() => editor.choose()}><FolderOpen size={15} />Open…</button>
      <button class="button" onclick={() => editor.create()}><FilePlus size={15} />New…</button>
    </div>
  </section>

  {#if recent.value?.length}
    <h2 class="eyebrow">Recent</h2>
    <ul class="card" aria-label="Recent files">
      {#each recent.value as { path, place, hasUnsavedText } (path)}
        <li>
          <button class="row" title={path} onclick={() => editor.open(path)}>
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
  .page {
    gap: 10px;
    max-width: 1100px;
  }

  .invitation {
    gap: 18px;
    padding: 28px;
    border: 1.5px dashed var(--line-strong);
    border-radius: 14px;
  }

  .mark {
    display: grid;
    width: 54px;
    height: 54px;
    border-radius: 15px;
    background: var(--accent-soft);
    color: var(--accent);
    place-items: center;
  }

  h2 {
    margin-top: 12px;
  }

  strong {
    font-weight: 600;
  }

  ul {
    overflow: hidden;
  }

  li + li {
    border-top: 1px solid var(--line);
  }

  li button {
    gap: 12px;
    width: 100%;
    padding: 8px 18px;
    outline-offset: -3px;

    &:hover {
      background: var(--sunken);
    }
  }

  .grid {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(240px, 1fr));
    gap: 12px;

    button {
      display: flex;
      flex-direction: column;
      align-items: start;
      gap: 3px;
    }

    button:hover {
      border-color: var(--accent);
    }
  }
</style>
