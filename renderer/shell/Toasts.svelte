<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { dialogs } from '../state/dialogs.svelte.ts';
  import { attempt, toasts, type Toast } from '../state/toasts.svelte.ts';
  import IconButton from '../ui/IconButton.svelte';

  function act(toast: Toast): void {
    toasts.dismiss(toast);
    void attempt(() => toast.action?.perform());
  }

  /**
   * Whatever is outside an open dialog ignores clicks, so the toasts move into it. They enter the top layer anew for
   * each message, to show above it.
   */
  function raise(element: HTMLElement): void {
    const host = dialogs.top ?? document.body;
    if (element.parentElement !== host) host.append(element);
    if (toasts.shown.length > 0) element.hidePopover();
    element.togglePopover(true);
  }
</script>

<div class="toasts" popover="manual" role="status" {@attach raise}>
  {#each toasts.shown as toast (toast)}
    <div class={['row floating toast', { error: toast.isError }]}>
      <p class="grow prose">{toast.text}</p>
      {#if toast.action}<button class="link" onclick={() => act(toast)}>{toast.action.label}</button>{/if}
      <IconButton label="Dismiss" icon={X} onclick={() => toasts.dismiss(toast)} />
    </div>
  {/each}
</div>

<style>
  .toasts {
    inset: auto 0 72px;
    padding: 0;
    overflow: visible;
    border: 0;
    background: none;
    color: inherit;
  }

  .toast {
    gap: 12px;
    min-width: 300px;
    max-width: 620px;
    margin-top: 8px;
    padding: 6px 6px 6px 16px;
    border-color: var(--line-strong);
  }

  .error {
    border-color: var(--bad);
    background: var(--bad-soft);
  }
</style>
