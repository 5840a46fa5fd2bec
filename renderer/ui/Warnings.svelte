<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';

  let { lines = [] }: { lines?: string[] } = $props();
</script>

<!-- Spans, since a leader's card and a case in a list are buttons. -->
{#if lines.length > 0}
  <span class="warnings">
    {#each lines as line, at (at)}
      <span class="line"><TriangleAlert size={14} /><span class="prose grow">{line}</span></span>
    {/each}
  </span>
{/if}

<style>
  .warnings {
    display: flex;
    flex-direction: column;
    gap: 3px;
    padding: 5px 9px;
    border-radius: 6px;
    background: var(--warn-soft);
    color: var(--warn);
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
