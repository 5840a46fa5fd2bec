<script lang="ts">
  import Gauge from '@lucide/svelte/icons/gauge';
  import { lacksCeiling } from '../../../app/analysis/roofline/roofline.ts';
  import { deviceLabel } from '../../../app/model/devices/device.ts';
  import type { Result } from '../../../app/model/results/result.ts';
  import type { Run } from '../../../app/model/results/run.ts';
  import { listOf } from '../../../app/model/wording.ts';
  import { activity } from '../../state/activity.svelte.ts';
  import { call } from '../../state/bridge.ts';
  import { launch } from '../../state/launch.ts';
  import { session } from '../../state/session.svelte.ts';

  let { run, results }: { run: Run; results: Result[] } = $props();

  let startedId = $state('');

  /** Only a device that is at hand can be measured. */
  const devices = $derived(
    run.devices.filter(
      ({ id, computeUnits }) =>
        session.devices.some((here) => here.id === id && here.computeUnits === computeUnits) &&
        results.some((result) => result.device.id === id && lacksCeiling(run, result)),
    ),
  );
  const names = $derived(listOf(devices.map((device) => deviceLabel(device, run.devices))));

  function measure(): void {
    const sweeps = session.workloads.flatMap(({ id, ceilings }) =>
      ceilings ? { workload: id, axes: { [ceilings.axis]: Object.keys(ceilings.roofs) } } : [],
    );
    const request = { sweeps, devices: devices.map(({ id }) => id), quick: true, label: 'Ceilings' };
    void launch(
      () => call('start', request),
      (runId) => (startedId = runId),
    );
  }
</script>

{#if devices.length > 0}
  <p class="row muted small">
    <Gauge size={15} />
    {#if activity.progress.has(startedId)}
      <span role="status">Measuring the ceilings of {names}…</span>
    {:else}
      <span>How far is this from the limit of {names}?</span>
      <button class="link" onclick={measure}>Measure the ceilings</button>
      <span>(about 10 s)</span>
    {/if}
  </p>
{/if}

<style>
  p {
    gap: 6px;
  }
</style>
