<script lang="ts">
  import type { Component, Snippet } from 'svelte';

  interface Props {
    icon: Component<{ size: number }>;
    title: string;
    text: string;
    children?: Snippet;
  }
  let { icon: Icon, title, text, children }: Props = $props();
</script>

<div class="empty">
  <span class="mark"><Icon size={22} /></span>
  <h2>{title}</h2>
  <p class="muted prose">{text}</p>
  {#if children}<div class="row">{@render children()}</div>{/if}
</div>

<style>
  .empty {
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: 6px;
    padding: 48px 24px;
    text-align: center;
  }

  .mark {
    display: grid;
    width: 48px;
    height: 48px;
    margin-bottom: 8px;
    border-radius: 14px;
    background: var(--accent-soft);
    color: var(--accent);
    place-items: center;
  }

  p {
    max-width: 480px;
  }

  .row {
    margin-top: 12px;
  }
</style>
