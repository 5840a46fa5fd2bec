<script lang="ts">
  import type { Component, Snippet } from 'svelte';

  interface Props {
    icon: Component<{ size: number; class: string }>;
    title: string;
    text: string;
    children?: Snippet;
  }
  let { icon: Icon, title, text, children }: Props = $props();
</script>

<div class="stack">
  <Icon class="icon-tile" size={22} />
  <h2>{title}</h2>
  <p class="muted prose">{text}</p>
  {#if children}<div class="row">{@render children()}</div>{/if}
</div>

<style>
  .stack {
    --tile-padding: 13px;
    align-items: center;
    gap: 6px;
    padding: 48px 24px;
    text-align: center;
  }

  h2 {
    margin-top: 8px;
  }

  p {
    max-width: 480px;
  }

  .row {
    margin-top: 12px;
  }
</style>
