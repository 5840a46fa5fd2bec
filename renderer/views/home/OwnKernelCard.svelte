<script lang="ts">
  import { editor } from '../../state/editor/editor.svelte.ts';
  import { navigation } from '../../state/navigation.svelte.ts';

  function showExamples(): void {
    editor.close();
    navigation.go({ name: 'editor' });
  }
</script>

<article class="card row wrap">
  <div class="grow">
    <h3>Your own kernel: is it right, and which way of building it is fastest?</h3>
    <p class="muted small">
      Drop a <code>.cl</code>, <code>.cu</code> or <code>.br</code> file on this window. Check, sweep and tune it with no
      host code.
    </p>
  </div>
  <div class="row">
    <button class="button" onclick={() => editor.choose()}>Open a kernel…</button>
    <button class="button" onclick={() => navigation.go({ name: 'capture' })}>Capture from a program…</button>
    <button class="button quiet" onclick={showExamples}> Start from an example </button>
  </div>
</article>

<style>
  article {
    padding: 11px 16px;
    border: 1px dashed var(--line-strong);
  }

  .grow {
    min-width: 280px;
  }
</style>
