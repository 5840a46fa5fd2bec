<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import { formatDuration, plural } from '../../../app/model/format.ts';
  import { startRun } from '../../state/actions.ts';
  import { activity } from '../../state/activity.svelte.ts';
  import { call } from '../../state/bridge.ts';
  import { receiveCommands } from '../../state/commands.svelte.ts';
  import { navigation } from '../../state/navigation.svelte.ts';
  import { Query } from '../../state/query.svelte.ts';
  import { session } from '../../state/session.svelte.ts';
  import Callout from '../../ui/Callout.svelte';
  import DeviceLine from '../devices/DeviceLine.svelte';
  import NoDevices from '../devices/NoDevices.svelte';
  import OwnKernelCard from './OwnKernelCard.svelte';
  import StreamLines from './StreamLines.svelte';
  import WorkloadCard from './WorkloadCard.svelte';

  const starter = new Query(() =>
    session.devices.length > 0 ? call('starterRequest').then((request) => call('preview', request)) : undefined,
  );
  // A damaged history may open, and fail only when it is read.
  const history = new Query(() => {
    activity.followHistory();
    return Promise.all([call('history', {}), call('facets')]);
  });
  const hasNoDevices = $derived(session.deviceList?.devices.length === 0);
  const runStarter = (): Promise<void> => startRun(() => call('starterRequest'));

  receiveCommands({ run: runStarter });
</script>

<div class="page">
  {#if history.error}<Callout tone="bad" text={history.error} />{/if}
  <section class="card hero">
    <StreamLines />
    <h1>Find the fastest way<br />to write your kernel</h1>
    <p class="muted lead">
      Buffer or image, float or float4? Weir builds each variant, checks its output, and only then times it.
    </p>
    <div class="row wrap">
      <button class="button primary large" disabled={hasNoDevices} onclick={runStarter}>
        <Play size={16} fill="currentColor" />Run the starter suite
      </button>
      <button class="button large" disabled={hasNoDevices} onclick={() => navigation.go({ name: 'setup' })}>
        Set up a run
      </button>
    </div>
    <p class="muted small estimate">
      {#if starter.value}
        {plural(starter.value.caseCount, 'case')} on {plural(starter.value.request.devices.length, 'device')}, about
        {formatDuration(starter.value.estimatedSeconds)}. Results appear as they are measured.
      {:else if !session.deviceList}
        Looking for devices…
      {/if}
    </p>
  </section>

  {#if hasNoDevices}
    <section class="card"><NoDevices /></section>
  {:else}
    <h2 class="eyebrow">Workloads</h2>
    <div class="grid">
      {#each session.workloads as workload (workload.id)}<WorkloadCard {workload} />{/each}
      <OwnKernelCard />
    </div>
    {#if session.deviceList}<h2 class="eyebrow">On this machine</h2>{/if}
    <div class="grid">
      {#each session.devices as device (device.id)}
        <button class="card padded device" onclick={() => navigation.go({ name: 'devices' })}>
          <DeviceLine {device} />
        </button>
      {/each}
    </div>
  {/if}
</div>

<style>
  .page {
    gap: 10px;
    max-width: 1100px;
  }

  .hero {
    position: relative;
    padding: clamp(24px, 6vh, 56px) 40px clamp(18px, 4vh, 40px);
    overflow: hidden;
    border-radius: 14px;
    isolation: isolate;
  }

  h1 {
    font-size: 34px;
    letter-spacing: -0.03em;
    line-height: 1.12;
  }

  .lead {
    max-width: 420px;
    margin: 12px 0 22px;
    font-size: 15px;
  }

  .estimate {
    min-height: 18px;
    margin-top: 12px;
  }

  h2 {
    margin-top: 12px;
  }

  .grid {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(360px, 1fr));
    gap: 12px;
  }

  .device:hover {
    border-color: var(--line-strong);
  }
</style>
