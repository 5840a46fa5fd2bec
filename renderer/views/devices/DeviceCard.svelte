<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import { deviceLabel, type Device } from '../../../app/model/devices/device.ts';
  import { formatBytes, formatNumber } from '../../../app/model/format.ts';
  import { draft } from '../../state/draft.svelte.ts';
  import { navigation } from '../../state/navigation.svelte.ts';
  import Callout from '../../ui/Callout.svelte';
  import Facts from '../../ui/Facts.svelte';
  import DeviceLine from './DeviceLine.svelte';

  let { device }: { device: Device } = $props();

  const features = $derived([
    { name: 'double precision', present: device.fp64 },
    { name: 'half precision', present: device.fp16 },
    { name: 'images', present: device.images !== null },
    { name: '3-D image writes', present: device.images?.writes3d },
  ]);

  function setUp(): void {
    draft.change({ devices: [device.id] });
    navigation.go({ name: 'setup' });
  }
</script>

<article class="card padded stack" aria-label={deviceLabel(device)}>
  <div class="row">
    <DeviceLine {device} />
    {#if !device.unsupported}<button class="button" onclick={setUp}>Run on this device</button>{/if}
  </div>
  {#if device.unsupported}<Callout tone="warn" text={device.unsupported} />{/if}
  <ul class="row wrap">
    <li class="badge accent">{device.kind === 'accelerator' ? 'Accelerator' : device.kind.toUpperCase()}</li>
    {#each features as { name, present } (name)}
      <li class={['badge', { good: present }]}>
        {#if present}<Check size={12} strokeWidth={3} />{name}{:else}no {name}{/if}
      </li>
    {/each}
  </ul>
  <Facts
    facts={[
      ['Id', device.id],
      ['Vendor', device.vendor],
      ['Driver', device.driver],
      ['Version', device.version],
      ['Clock', device.clockMhz > 0 ? `${formatNumber(device.clockMhz)} MHz` : 'not told'],
      ['Memory', formatBytes(device.memoryBytes)],
      ['Largest allocation', formatBytes(device.maxAllocationBytes)],
      ['Cache, as reported', formatBytes(device.cacheBytes)],
      ['Local memory', formatBytes(device.localMemoryBytes)],
      ['Constant memory', formatBytes(device.constantMemoryBytes)],
      ['Largest work-group', `${device.maxGroupSize} items`],
      ['Work-group extents', device.maxGroupShape.join(' × ')],
      ['Largest 2-D image', device.images?.max2d.join(' × ')],
      ['Largest 3-D image', device.images?.max3d.join(' × ')],
    ]}
  />
  {#if device.extensions.length > 0}
    <details>
      <summary>Extensions ({device.extensions.length})</summary>
      <ul class="extensions mono">
        {#each device.extensions.toSorted() as extension, position (position)}<li>{extension}</li>{/each}
      </ul>
    </details>
  {/if}
</article>

<style>
  article {
    gap: 16px;
  }

  .extensions {
    margin-top: 8px;
    columns: 300px;
  }
</style>
