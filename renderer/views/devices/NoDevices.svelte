<script lang="ts">
  import Unplug from '@lucide/svelte/icons/unplug';
  import { importRuns } from '../../state/actions.ts';
  import { session } from '../../state/session.svelte.ts';
  import EmptyState from '../../ui/EmptyState.svelte';

  const ADVICE =
    "Install your GPU's driver with its OpenCL runtime, or PoCL to run on the CPU " +
    '(pocl-opencl-icd on Debian and Ubuntu). Until then you can read and compare runs from other machines.';

  const problems = $derived(session.deviceList?.problems.map(({ runtime, message }) => `${runtime}: ${message}`) ?? []);
</script>

{#if session.deviceList}
  <section class="card">
    <EmptyState icon={Unplug} title="No compute device was found" text={[ADVICE, ...problems].join('\n\n')}>
      <button class="button primary" onclick={() => session.findDevices({ refresh: true })}>Look again</button>
      <button class="button" onclick={() => importRuns()}>Import runs…</button>
    </EmptyState>
  </section>
{:else}
  <p class="muted">Looking for devices…</p>
{/if}
