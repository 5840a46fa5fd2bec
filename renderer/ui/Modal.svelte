<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import IconButton from './IconButton.svelte';

  interface Props {
    title: string;
    /** A sheet fills the window's right side. */
    variant?: 'dialog' | 'sheet';
    onclose: () => void;
    tools?: Snippet;
    children: Snippet<[close: () => void]>;
  }
  let { title, variant = 'dialog', onclose, tools, children }: Props = $props();

  const titleId = $props.id();
  let dialog: HTMLDialogElement;
  // Closing through the element, not by unmounting it, gives the focus back to what opened it.
  const close = (): void => dialog.close();

  $effect(() => {
    dialog.showModal();
    // The first one wins, so a form's field goes before its Cancel button.
    dialog.querySelector<HTMLElement>('[data-initial-focus]')?.focus();
  });
</script>

<dialog bind:this={dialog} class="floating {variant}" closedby="any" aria-labelledby={titleId} {onclose}>
  <div class="row top">
    <h2 id={titleId} class="grow clip">{title}</h2>
    {@render tools?.()}
    <IconButton label="Close" icon={X} onclick={close} />
  </div>
  <div class="stack scrolling">{@render children(close)}</div>
</dialog>

<style>
  dialog {
    width: 600px;
    max-height: 84vh;
    padding: 0;
    cursor: auto;

    &[open] {
      display: flex;
      flex-direction: column;
    }

    &::backdrop {
      background: rgb(8 14 19 / 0.4);
    }
  }

  .sheet {
    width: min(900px, 84vw);
    height: 100vh;
    max-height: none;
    margin: 0 0 0 auto;
    border-width: 0 0 0 1px;
    border-radius: 0;
  }

  .top {
    gap: 4px;
    padding: 14px 14px 6px 22px;
  }

  .scrolling {
    gap: 14px;
    padding: 4px 22px 22px;
  }
</style>
