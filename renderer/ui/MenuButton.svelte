<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { MenuItem } from './menu-item.ts';

  interface Props {
    label: string;
    items: MenuItem[];
    class?: string;
    children: Snippet;
  }
  let { label, items, class: buttonClass = '', children }: Props = $props();

  const id = $props.id();
  let menu: HTMLElement;

  const enabledItems = (): HTMLElement[] => [...menu.querySelectorAll<HTMLElement>('button:enabled')];

  function moveFocus(event: KeyboardEvent): void {
    if (event.key === 'Tab') return menu.hidePopover();
    const buttons = enabledItems();
    const current = buttons.indexOf(event.target as HTMLElement);
    const next = { ArrowDown: current + 1, ArrowUp: current - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    buttons.at(next % buttons.length)?.focus();
  }

  function choose(item: MenuItem): void {
    menu.hidePopover();
    item.perform();
  }
</script>

<button class="button {buttonClass}" popovertarget={id} aria-haspopup="menu" aria-label={label}>
  {@render children()}
</button>
<div
  {id}
  bind:this={menu}
  class="floating"
  popover
  role="menu"
  tabindex="-1"
  aria-label={label}
  onkeydown={moveFocus}
  ontoggle={({ newState }) => newState === 'open' && enabledItems()[0]?.focus()}
>
  {#each items as item, at (at)}
    {#if item.startsGroup}<hr />{/if}
    <button class="list-item" role="menuitem" tabindex="-1" disabled={item.disabled} onclick={() => choose(item)}>
      {item.label}
      {#if item.hint}<span class="muted small">{item.hint}</span>{/if}
    </button>
  {/each}
</div>

<style>
  [popover] {
    inset: auto;
    min-width: 210px;
    margin: 4px 0;
    padding: 5px;
    text-align: left;
    position-area: bottom span-left;
    position-try-fallbacks: flip-block;
  }

  [role='menuitem'] {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 24px;
    white-space: nowrap;
  }

  hr {
    margin: 5px 0;
    border: 0;
    border-top: 1px solid var(--line);
  }
</style>
