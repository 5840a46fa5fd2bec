<script lang="ts">
  import { call } from '../../state/bridge.ts';
  import { session } from '../../state/session.svelte.ts';
  import FormDialog from '../../ui/FormDialog.svelte';

  let { path, onclose }: { path: string; onclose: () => void } = $props();

  let name = $state('');
  let environment = $state('');

  async function add(): Promise<void> {
    const settings = environment.split('\n').filter((line) => line.trim());
    await call('addRuntimeLibrary', { name: name.trim(), settings });
    void session.findDevices({ refresh: true });
  }
</script>

<FormDialog title="Add a runtime by its library" submitLabel="Add" onsubmit={add} {onclose}>
  <p class="mono prose">{path}</p>
  <label class="field">
    <span>Name</span>
    <input data-initial-focus maxlength="40" placeholder="What tables call it, such as rocm-6" bind:value={name} />
  </label>
  <label class="field">
    <span>Environment</span>
    <textarea class="mono" rows="3" placeholder="NAME=VALUE, one on each line" bind:value={environment}></textarea>
  </label>
</FormDialog>
