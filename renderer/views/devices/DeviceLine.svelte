<script lang="ts">
  import Cpu from '@lucide/svelte/icons/cpu';
  import Gpu from '@lucide/svelte/icons/gpu';
  import { deviceLabel, platformLabel, type Device } from '../../../app/model/devices/device.ts';
  import { formatBytes, plural } from '../../../app/model/format.ts';
  import { session } from '../../state/session.svelte.ts';

  let { device }: { device: Device } = $props();

  const Icon = $derived(device.kind === 'cpu' ? Cpu : Gpu);
  const name = $derived(deviceLabel(device, session.devices));
</script>

<span class="row grow line">
  <Icon class="icon-tile" size={18} />
  <span class="grow">
    <strong class="clip" title={name}>{name}</strong>
    <span class="muted small clip">
      {platformLabel(device)} · {plural(device.computeUnits, 'compute unit')} · {formatBytes(device.memoryBytes)}
    </span>
  </span>
</span>

<style>
  .line {
    gap: 12px;
  }
</style>
