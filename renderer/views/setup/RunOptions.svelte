<script lang="ts">
  import { deviceLabel, platformLabel } from '../../../app/model/devices/device.ts';
  import { formatAxisValue, plural } from '../../../app/model/format.ts';
  import { MAX_LABEL_LENGTH, MAX_TIMEOUT_SECONDS } from '../../../app/model/results/run.ts';
  import { listOf } from '../../../app/model/wording.ts';
  import type { AxisValues } from '../../../app/model/workloads/workload.ts';
  import { draft } from '../../state/draft.svelte.ts';
  import { session } from '../../state/session.svelte.ts';
  import Panel from '../../ui/Panel.svelte';

  let { leftOut }: { leftOut: AxisValues } = $props();

  const dropped = $derived(
    draft.workload.axes
      .filter(({ id }) => id in leftOut)
      .map(({ id, label }) => `${listOf(leftOut[id].map(formatAxisValue))} (${label})`),
  );
  const quickHint = $derived(
    dropped.length > 0
      ? `Fewer samples, wider intervals. Leaves out ${dropped.join(', ')}.`
      : 'Fewer samples and fewer defaults. What you tick yourself always runs.',
  );
  const switches = $derived([
    { key: 'quick', label: 'Quick', hint: quickHint },
    { key: 'flushCache', label: 'Flush the cache', hint: 'Before each sample, so that small sizes measure memory.' },
  ] as const);

  function chooseDevice(id: string, isOn: boolean): void {
    draft.change({ devices: isOn ? [...draft.deviceIds, id] : draft.deviceIds.filter((other) => other !== id) });
  }

  function setTimeLimit(input: HTMLInputElement): void {
    const timeoutSeconds = Math.min(MAX_TIMEOUT_SECONDS, input.valueAsNumber);
    if (timeoutSeconds > 0) draft.change({ timeoutSeconds });
    input.valueAsNumber = draft.form.timeoutSeconds;
  }
</script>

{#snippet checkbox(label: string, hint: string, isOn: boolean, set: (isOn: boolean) => void)}
  <label class="switch">
    <input type="checkbox" bind:checked={() => isOn, set} />
    {label}
    <span class="muted small">{hint}</span>
  </label>
{/snippet}

<Panel title="Devices">
  {#each session.devices as device (device.id)}
    {const hint = $derived(`${platformLabel(device)} · ${plural(device.computeUnits, 'compute unit')}`)}
    {@render checkbox(deviceLabel(device, session.devices), hint, draft.deviceIds.includes(device.id), (isOn) =>
      chooseDevice(device.id, isOn),
    )}
  {/each}
</Panel>

<Panel title="Measuring">
  {#each switches as { key, label, hint } (key)}
    {@render checkbox(label, hint, draft.form[key], (isOn) => draft.change({ [key]: isOn }))}
  {/each}
  {#each draft.offeredReadings as { id, label, source, cost } (id)}
    {const others = $derived(draft.form.readings.filter((other) => other !== id))}
    {@render checkbox(
      `Measure ${label.toLowerCase()}`,
      `From ${source}; ${cost}.`,
      draft.form.readings.includes(id),
      (isOn) => draft.change({ readings: isOn ? [...others, id] : others }),
    )}
  {/each}
  <label class="field">
    <span>Time limit for a case, in seconds</span>
    <input
      type="number"
      step="any"
      min="0"
      value={draft.form.timeoutSeconds}
      onchange={({ currentTarget }) => setTimeLimit(currentTarget)}
    />
  </label>
  <label class="field">
    <span>Label</span>
    <input placeholder="To find this run by later" maxlength={MAX_LABEL_LENGTH} bind:value={draft.label} />
  </label>
</Panel>

<style>
  .switch {
    display: grid;
    grid-template-columns: auto 1fr;
    align-items: center;
    column-gap: 9px;
    overflow-wrap: anywhere;

    span {
      grid-column: 2;
    }
  }
</style>
