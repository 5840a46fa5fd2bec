<script lang="ts">
  import ClipboardCheck from '@lucide/svelte/icons/clipboard-check';
  import Play from '@lucide/svelte/icons/play';
  import { formatDuration } from '../../../app/model/format.ts';
  import { SURVEY } from '../../../app/model/workloads/survey.ts';
  import { startRun } from '../../state/actions.ts';
  import { call } from '../../state/bridge.ts';
  import { receiveCommands } from '../../state/commands.svelte.ts';
  import { navigation } from '../../state/navigation.svelte.ts';
  import { historyQuery, Query } from '../../state/query.svelte.ts';
  import { session } from '../../state/session.svelte.ts';
  import Callout from '../../ui/Callout.svelte';
  import DeviceLine from '../devices/DeviceLine.svelte';
  import NoDevices from '../devices/NoDevices.svelte';
  import OwnKernelCard from './OwnKernelCard.svelte';
  import Question from './Question.svelte';
  import StreamLines from './StreamLines.svelte';
  import { topicsOf } from './topics.ts';

  // The starter suite and the survey leave other machines' devices alone.
  const hasLocalDevices = $derived(session.devices.some(({ host }) => !host));
  const starter = new Query(() =>
    hasLocalDevices ? call('starterRequest').then((request) => call('preview', request)) : undefined,
  );
  const surveyRequest = { sweeps: [{ workload: SURVEY.id, axes: {} }], devices: [] };
  const survey = new Query(() => (hasLocalDevices ? call('preview', surveyRequest) : undefined));
  // A damaged history may open, and fail only when it is read.
  const history = historyQuery(() => Promise.all([call('history', {}), call('facets')]));
  const hasNoDevices = $derived(session.deviceList?.devices.length === 0);
  const cannotRunHere = $derived(Boolean(session.deviceList) && !hasLocalDevices);
  const runStarter = (): Promise<void> => startRun(() => call('starterRequest'));

  receiveCommands({ run: runStarter });
</script>

<div class="page narrow">
  {#if history.error}<Callout tone="bad" text={history.error} />{/if}
  <section class="card hero">
    <StreamLines />
    <h1>Find the fastest way<br />to write your kernel</h1>
    <p class="muted lead">
      Buffer or image, float or float4? Weir builds each variant, checks its output, and only then times it.
    </p>
    <div class="row wrap">
      <button class="button primary large" disabled={cannotRunHere} onclick={runStarter}>
        <Play size={16} fill="currentColor" />Run the starter suite
      </button>
      <button
        class="button large"
        disabled={cannotRunHere}
        title={SURVEY.description}
        onclick={() => startRun(() => surveyRequest)}
      >
        <ClipboardCheck size={16} />Run the survey
      </button>
      <button class="button large quiet" disabled={hasNoDevices} onclick={() => navigation.go({ name: 'setup' })}>
        Set up a run
      </button>
    </div>
    <p class="muted small estimate">
      {#if starter.value}
        The starter suite takes about {formatDuration(starter.value.estimatedSeconds)}.<br />
        {#if survey.value}
          The survey answers every question below in about {formatDuration(survey.value.estimatedSeconds)}, on a report
          card.
        {/if}
      {:else if !session.deviceList}
        Looking for devices…
      {/if}
    </p>
  </section>

  {#if hasNoDevices}
    <NoDevices />
  {:else}
    <h2 class="eyebrow">Click a question for a quick run that answers it</h2>
    <div class="row wrap topics">
      {#each topicsOf(session.workloads) as topic (topic.title)}
        <section class="card topic" aria-label={topic.title}>
          <h3 class="row"><topic.icon size={16} />{topic.title}</h3>
          <ul>
            {#each topic.workloads as workload (workload.id)}<Question {workload} />{/each}
          </ul>
        </section>
      {/each}
    </div>
    <OwnKernelCard />
    {#if session.deviceList}<h2 class="eyebrow">Your devices</h2>{/if}
    <div class="grid">
      {#each session.devices as device (device.id)}
        <button class="card padded" onclick={() => navigation.go({ name: 'devices' })}>
          <DeviceLine {device} />
        </button>
      {/each}
    </div>
  {/if}
</div>

<style>
  .hero {
    position: relative;
    padding: clamp(20px, 3.4vh, 48px) 32px clamp(16px, 2.4vh, 36px);
    overflow: hidden;
    border-radius: 14px;
    isolation: isolate;
  }

  h1 {
    font-size: clamp(26px, 3.8vh, 36px);
    letter-spacing: -0.03em;
    line-height: 1.12;
  }

  .lead {
    max-width: 420px;
    margin: 10px 0 18px;
    font-size: 15px;
  }

  .estimate {
    max-width: 480px;
    min-height: 36px;
    margin-top: 12px;
  }

  .topics {
    align-items: stretch;
    gap: 12px;
  }

  .topic,
  ul {
    display: flex;
    flex: 1;
    flex-direction: column;
    overflow: hidden;
  }

  .topic {
    flex-basis: 250px;
  }

  h3 {
    padding: 10px 16px;
    color: var(--accent);
  }

  .grid {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(360px, 1fr));
    gap: 12px;
  }
</style>
