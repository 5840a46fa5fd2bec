<script lang="ts">
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';
  import { session } from '../../state/session.svelte.ts';
  import Callout from '../../ui/Callout.svelte';
  import DeviceCard from './DeviceCard.svelte';
  import HostsPanel from './HostsPanel.svelte';
  import NoDevices from './NoDevices.svelte';
  import RuntimesPanel from './RuntimesPanel.svelte';
</script>

<div class="page">
  <header class="row">
    <h1 class="grow">Devices</h1>
    <button class="button" onclick={() => session.findDevices({ refresh: true })}>
      <RefreshCw size={14} />Refresh
    </button>
  </header>
  {#if !session.deviceList?.devices.length}
    <NoDevices />
  {:else}
    {#each session.deviceList.problems as problem (problem)}
      <Callout tone="warn" text="{problem.runtime} gave no devices: {problem.message}" />
    {/each}
    {#each session.devices as device (device.id)}<DeviceCard {device} />{/each}
  {/if}
  <RuntimesPanel />
  <HostsPanel />
</div>
