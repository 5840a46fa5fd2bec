<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';

  let { lines = [] }: { lines?: string[] } = $props();
</script>

<!-- Spans, since this may stand inside a button. -->
{#if lines.length > 0}
  <span class="stack well warn">
    {#each lines as line, at (at)}
      <span class="line"><TriangleAlert size={14} /><span class="prose grow">{line}</span></span>
    {/each}
  </span>
{/if}

<style>
  .well {
    gap: 3px;
    padding: 5px 9px;
    font-size: 12.5px;
  }

  .line {
    display: flex;
    gap: 7px;

    :global(svg) {
      margin-top: 2px;
    }
  }
</style>
