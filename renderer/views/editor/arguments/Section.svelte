<script lang="ts">
  import type { Snippet } from 'svelte';

  /** `heading` stands in place of the label, and `aside` at the end of its line. */
  let { label, heading, aside, children }: { label: string; heading?: Snippet; aside?: Snippet; children: Snippet } =
    $props();
</script>

<div role="group" aria-label={label}>
  <div class="row top">
    {#if heading}{@render heading()}{:else}<h2 class="grow">{label}</h2>{/if}
    {@render aside?.()}
  </div>
  <div class="boxes">{@render children()}</div>
</div>

<style>
  [role='group'] {
    padding-top: 8px;
    border-top: 1px solid var(--line);
  }

  h2 {
    font-size: 13px;
  }

  .boxes {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(136px, 1fr));
    gap: 6px 12px;

    &:has(> :global(*)) {
      margin-top: 6px;
    }

    > :global(.whole) {
      grid-column: 1 / -1;
    }
  }
</style>
