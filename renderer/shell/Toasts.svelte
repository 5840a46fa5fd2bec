<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { attempt, toasts, type Toast } from '../state/toasts.svelte.ts';
  import IconButton from '../ui/IconButton.svelte';

  function act(toast: Toast): void {
    toasts.dismiss(toast);
    void attempt(() => toast.action?.perform());
  }

  /** Enters the top layer anew for each message, so that it shows above an open dialog. */
  function raise(element: HTMLElement): void {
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
