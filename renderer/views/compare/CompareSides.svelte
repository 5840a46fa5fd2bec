<script lang="ts">
  import { deviceLabel } from '../../../app/model/devices/device.ts';
  import { formatAxisValue } from '../../../app/model/format.ts';
  import Select from '../../ui/Select.svelte';
  import type { CompareForm } from './compare-form.svelte.ts';

  let { form }: { form: CompareForm } = $props();

  const { picked } = $derived(form);
  const values = $derived(
    form.axis?.values.map((value) => ({ id: String(value), label: formatAxisValue(value) })) ?? [],
  );
</script>

{#if form.mode === 'device'}
  <Select
    label="Baseline device"
    options={form.devices.map((device) => ({ id: device.id, label: deviceLabel(device, form.devices) }))}
    value={form.device?.id ?? ''}
    onchange={(id) => (picked.device = id)}
  />
{:else if form.mode === 'axis'}
  <div class="row wrap">
    <Select label="Axis" options={form.axes} value={form.axis?.id ?? ''} onchange={(id) => (picked.axis = id)} />
    <Select label="Baseline" options={values} value={String(form.baseline)} onchange={(id) => (picked.baseline = id)} />
    <Select
      label="Candidate"
      options={[{ id: '', label: 'every other value' }, ...values.filter(({ id }) => id !== String(form.baseline))]}
      value={String(form.candidate ?? '')}
      onchange={(id) => (picked.candidate = id)}
    />
  </div>
{/if}

<style>
  div {
    gap: 8px 16px;
  }
</style>
