<script lang="ts">
  import { navigation } from '../../state/navigation.svelte.ts';
  import { editor } from '../editor/editor.svelte.ts';
</script>

<article class="card padded">
  <h3>Your own kernel</h3>
  <p>Is it right, and which way of building it is fastest?</p>
  <p class="muted grow">Drop a <code>.cl</code> file on this window. Check, sweep and tune it with no host code.</p>
  <div class="row">
    <button class="button" onclick={() => editor.choose()}>Open a kernel…</button>
    <button class="button quiet" onclick={() => editor.close().then(() => navigation.go({ name: 'editor' }))}>
      Start from an example
    </button>
  </div>
</article>

<style>
  article {
    display: flex;
    flex-direction: column;
    gap: 4px;
    border: 1px dashed var(--line-strong);
  }

  h3 {
    font-size: 15px;
  }

  .row {
    margin-top: 8px;
  }
</style>
