<script lang="ts">
  import type { Snippet } from 'svelte';
  import { messageOf } from '../../app/model/errors.ts';
  import Callout from './Callout.svelte';
  import Modal from './Modal.svelte';

  interface Props {
    title: string;
    submitLabel: string;
    cancelLabel?: string;
    canSubmit?: boolean;
    /** The dialog closes once this is done. If it throws, the dialog stays and shows why. */
    onsubmit: () => unknown;
    onclose: () => void;
    children: Snippet;
    /** Stands beside the buttons. */
    footer?: Snippet<[isBusy: boolean]>;
  }
  let {
    title,
    submitLabel,
    cancelLabel = 'Cancel',
    canSubmit = true,
    onsubmit,
    onclose,
    children: fields,
    footer,
  }: Props = $props();

  let isBusy = $state(false);
  let failure = $state<string>();
  let isTypedIn = $state(false);
  let triedToLeave = $state(false);

  async function submit(event: SubmitEvent, close: () => void): Promise<void> {
    event.preventDefault();
    [isBusy, failure] = [true, undefined];
    try {
      await onsubmit();
      close();
    } catch (error) {
      failure = messageOf(error);
    }
    isBusy = false;
  }
</script>

<Modal {title} {onclose} onleave={isTypedIn ? () => (triedToLeave = true) : undefined}>
  {#snippet children(close)}
    <!-- Only typing makes an InputEvent; a tick makes a plain one. -->
    <form
      class="stack"
      oninput={(event) => (isTypedIn ||= event instanceof InputEvent)}
      onsubmit={(event) => submit(event, close)}
    >
      {@render fields()}
      {#if failure}<Callout tone="bad" text={failure} />{/if}
      {#if triedToLeave}
        <p class="well warn" role="alert">
          Choose {submitLabel} to use what you typed, or {cancelLabel} to discard it.
        </p>
      {/if}
      <div class="row">
        <div class="grow">{@render footer?.(isBusy)}</div>
        <button type="button" class="button" data-initial-focus onclick={close}>{cancelLabel}</button>
        <button class="button primary" disabled={isBusy || !canSubmit}>{submitLabel}</button>
      </div>
    </form>
  {/snippet}
</Modal>
