<script lang="ts">
  import type { Licence } from '../../../app/model/devices/runtimes.ts';
  import FormDialog from '../../ui/FormDialog.svelte';
  import { installer } from './installer.svelte.ts';

  let { licence }: { licence: Licence } = $props();

  let agrees = $state(false);
</script>

<FormDialog
  title="Licence of Intel's CPU runtime {licence.version}"
  submitLabel="Install"
  cancelLabel="Decline"
  canSubmit={agrees}
  onsubmit={() => void installer.install('intel', licence.version)}
  onclose={() => (installer.licence = undefined)}
>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
  <div class="well outlined prose small" role="group" aria-label="Licence" tabindex="0" data-initial-focus>
    {licence.text}
  </div>
  {#snippet footer()}<label class="row">
      <input type="checkbox" bind:checked={agrees} />I accept this licence
    </label>{/snippet}
</FormDialog>

<style>
  .well {
    max-height: 56vh;
    overflow-y: auto;
  }
</style>
