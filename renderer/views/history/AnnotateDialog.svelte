<script lang="ts">
  import { untrack } from 'svelte';
  import { MAX_LABEL_LENGTH, MAX_NOTES_LENGTH, type RunHeader } from '../../../app/model/results/run.ts';
  import { annotate } from '../../state/actions.ts';
  import FormDialog from '../../ui/FormDialog.svelte';

  let { run, onclose }: { run: Pick<RunHeader, 'id' | 'label' | 'notes'>; onclose: () => void } = $props();

  let { label, notes } = $state(untrack(() => ({ label: run.label, notes: run.notes })));

  const save = (): Promise<void> => annotate(run.id, { label: label.trim(), notes });
</script>

<FormDialog title="Label and notes" submitLabel="Save" onsubmit={save} {onclose}>
  <label class="field">
    <span>Label</span>
    <input data-initial-focus maxlength={MAX_LABEL_LENGTH} bind:value={label} />
  </label>
  <label class="field">
    <span>Notes</span>
    <textarea rows="6" maxlength={MAX_NOTES_LENGTH} placeholder="What you changed, and why" bind:value={notes}
    ></textarea>
  </label>
</FormDialog>
