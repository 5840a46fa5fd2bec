<script lang="ts">
  import type { Snippet } from 'svelte';

  /** `tools` stand at the right of the title. */
  let { title, caption, tools, children }: { title: string; caption?: string; tools?: Snippet; children: Snippet } =
    $props();
</script>

<section class="card padded stack" aria-label={title}>
  <header class="row">
    <div class="grow">
      <h2>{title}</h2>
      {#if caption}<p class="muted small">{caption}</p>{/if}
    </div>
    {@render tools?.()}
  </header>
  {@render children()}
</section>
