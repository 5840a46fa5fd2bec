<script lang="ts">
  import { deviceLabel } from '../../../app/model/devices/device.ts';
  import type { RuntimeStatus } from '../../../app/model/devices/runtimes.ts';
  import { plural } from '../../../app/model/format.ts';
  import { call } from '../../state/bridge.ts';
  import { session } from '../../state/session.svelte.ts';
  import { attempt } from '../../state/toasts.svelte.ts';
  import FormDialog from '../../ui/FormDialog.svelte';

  let { statuses }: { statuses: RuntimeStatus[] } = $props();

  const SOURCES = { system: 'The system', 'conda-forge': 'conda-forge', library: 'Your library' };

  let leaving = $state.raw<RuntimeStatus>();

  function remove(id: string): void {
    void attempt(async () => {
      await call('removeRuntime', id);
      await session.findDevices({ refresh: true });
    });
  }
</script>

<table aria-label="Runtimes">
  <thead>
    <tr>
      <th>Runtime</th><th>From</th><th>Version</th><th>Gives</th><th><span class="visually-hidden">Actions</span></th>
    </tr>
  </thead>
  <tbody>
    {#each statuses as status, at (at)}
      {const { id, source, library, env, version, devices, problem } = $derived(status)}
      <tr>
        <td class="prose" title={[library, ...Object.entries(env).map((pair) => pair.join('='))].join('\n')}>{id}</td>
        <td>{SOURCES[source]}</td>
        <td>{version}</td>
        <td>
          {#if problem}
            <span class="badge warn" title={problem}>no device</span>
          {:else if devices.length > 0}
            <span class="badge good" title={devices.map((device) => deviceLabel(device)).join('\n')}>
              {plural(devices.length, 'device')}
            </span>
          {/if}
        </td>
        <td class="number">
          {#if source !== 'system'}
            <button class="link" aria-label="Remove {id}" onclick={() => (leaving = status)}>Remove</button>
          {/if}
        </td>
      </tr>
    {/each}
  </tbody>
</table>

{#if leaving}
  {const { id, source } = $derived(leaving)}
  <FormDialog
    title="Remove {id}?"
    submitLabel="Remove"
    onsubmit={() => remove(id)}
    onclose={() => (leaving = undefined)}
  >
    <p>
      {source === 'conda-forge' ? 'The files that Weir installed are deleted.' : 'Your library is not touched.'}
      Its results stay in the history.
    </p>
  </FormDialog>
{/if}

<style>
  th:first-child,
  td:first-child {
    padding-left: 0;
  }

  td:last-child {
    padding-right: 0;
  }
</style>
