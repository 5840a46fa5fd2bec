<script lang="ts">
  import { untrack } from 'svelte';
  import { MAX_LABEL_LENGTH, MAX_NOTES_LENGTH, type RunHeader } from '../../../app/model/results/run.ts';
  import { annotate } from '../../state/actions.ts';
  import Modal from '../../ui/Modal.svelte';

  let { run, onclose }: { run: Pick<RunHeader, 'id' | 'label' | 'notes'>; onclose: () => void } = $props();

  let { label, notes } = $state(untrack(() => ({ label: run.label, notes: run.notes })));

  function save(event: SubmitEvent, close: () => void): void {
    event.preventDefault();
    void annotate(run.id, { label: label.trim(), notes });
    close();
  }
</script>

<Modal title="Label and notes" {onclose}>
  {#snippet children(close)}
    <form class="stack" onsubmit={(event) => save(event, close)}>
      <label class="field">
        <span>Label</span>
        <input data-initial-focus maxlength={MAX_LABEL_LENGTH} bind:value={label} />
      </label>
      <label class="field">
        <span>Notes</span>
        <textarea rows="6" maxlength={MAX_NOTES_LENGTH} placeholder="What you changed, and why" bind:value={notes}
        ></textarea>
      </label>
      <div class="row">
        <span class="grow"></span>
        <button type="button" class="button" onclick={close}>Cancel</button>
        <button class="button primary">Save</button>
      </div>
    </form>
  {/snippet}
</Modal>
