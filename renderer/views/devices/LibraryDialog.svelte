<script lang="ts">
  import { messageOf } from '../../../app/model/errors.ts';
  import { call } from '../../state/bridge.ts';
  import { session } from '../../state/session.svelte.ts';
  import Callout from '../../ui/Callout.svelte';
  import Modal from '../../ui/Modal.svelte';

  let { path, onclose }: { path: string; onclose: () => void } = $props();

  let { name, environment, failure, isLoading } = $state({ name: '', environment: '', failure: '', isLoading: false });

  async function add(event: SubmitEvent, close: () => void): Promise<void> {
    event.preventDefault();
    isLoading = true;
    try {
      const settings = environment.split('\n').filter((line) => line.trim());
      await call('addRuntimeLibrary', { name: name.trim(), settings });
      void session.findDevices({ refresh: true });
      close();
    } catch (error) {
      failure = messageOf(error);
    }
    isLoading = false;
  }
</script>

<Modal title="Add a runtime by its library" {onclose}>
  {#snippet children(close)}
    <form class="stack" onsubmit={(event) => add(event, close)}>
      <p class="mono prose">{path}</p>
      <label class="field">
        <span>Name</span>
        <input data-initial-focus maxlength="40" placeholder="What tables call it, such as rocm-6" bind:value={name} />
      </label>
      <label class="field">
        <span>Environment</span>
        <textarea class="mono" rows="3" placeholder="NAME=VALUE, one on each line" bind:value={environment}></textarea>
      </label>
      {#if failure}<Callout tone="bad" text={failure} />{/if}
      <div class="row">
        <span class="grow"></span>
        <button type="button" class="button" onclick={close}>Cancel</button>
        <button class="button primary" disabled={isLoading}>Add</button>
      </div>
    </form>
  {/snippet}
</Modal>
