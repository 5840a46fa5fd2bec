<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { onMount, type Snippet } from 'svelte';
  import { dialogs } from '../state/dialogs.svelte.ts';
  import IconButton from './IconButton.svelte';

  interface Props {
    title: string;
    /** A sheet fills the window's right side. */
    variant?: 'dialog' | 'sheet';
    onclose: () => void;
    /** Given while it holds typed text. It is then called in place of closing by Escape, a click outside or the cross. */
    onleave?: () => void;
    tools?: Snippet;
    children: Snippet<[close: () => void]>;
  }
  let { title, variant = 'dialog', onclose, onleave, tools, children }: Props = $props();

  const titleId = $props.id();
  let dialog: HTMLDialogElement;
  // Closing through the element, not by unmounting it, gives the focus back to what opened it.
  const close = (): void => dialog.close();

  function mayLeave(): boolean {
    if (!onleave || !dialog.open) return true;
    onleave();
    return false;
  }

  /** The backdrop counts as part of the dialog. A refused click there leaves the caret where it is. */
  function clickOutside(event: MouseEvent): void {
    const { target, offsetX: x, offsetY: y } = event;
    const isOutside = target === dialog && (x < 0 || y < 0 || x > dialog.offsetWidth || y > dialog.offsetHeight);
    if (isOutside && !mayLeave()) event.preventDefault();
  }

  onMount(() => {
    dialog.showModal();
    // The first one wins, so a form's field goes before its Cancel button.
    dialog.querySelector<HTMLElement>('[data-initial-focus]')?.focus();
    return dialogs.add({ element: dialog, mayLeave });
  });
</script>

<!-- Refusing the `cancel` event would not do: the browser lets a second Escape through. -->
<dialog
  bind:this={dialog}
  class="floating {variant}"
  closedby={onleave ? 'none' : 'any'}
  aria-labelledby={titleId}
  {onclose}
  onmousedown={clickOutside}
  onkeydown={({ key }) => key === 'Escape' && onleave?.()}
>
  <div class="row top">
    <h2 id={titleId} class="grow clip">{title}</h2>
    {@render tools?.()}
    <IconButton label="Close" icon={X} onclick={() => mayLeave() && close()} />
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
