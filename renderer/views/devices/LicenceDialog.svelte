<script lang="ts">
  import type { Licence } from '../../../app/model/devices/runtimes.ts';
  import Modal from '../../ui/Modal.svelte';
  import { installer } from './installer.svelte.ts';

  let { licence }: { licence: Licence } = $props();

  let agrees = $state(false);

  function install(close: () => void): void {
    void installer.install('intel', licence.version);
    close();
  }
</script>

<Modal title="Licence of Intel's CPU runtime {licence.version}" onclose={() => (installer.licence = undefined)}>
  {#snippet children(close)}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
    <div class="text prose small" role="group" aria-label="Licence" tabindex="0" data-initial-focus>{licence.text}</div>
    <div class="row">
      <label class="row grow"><input type="checkbox" bind:checked={agrees} />I accept this licence</label>
      <button class="button" onclick={close}>Decline</button>
      <button class="button primary" disabled={!agrees} onclick={() => install(close)}>Install</button>
    </div>
  {/snippet}
</Modal>

<style>
  .text {
    max-height: 56vh;
    padding: 10px 12px;
    overflow-y: auto;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--sunken);
  }
</style>
