<script lang="ts">
  import SearchX from '@lucide/svelte/icons/search-x';
  import { hasEnded, wasCutShort } from '../../../app/model/results/run.ts';
  import { isSurvey, surveyPart } from '../../../app/model/workloads/survey.ts';
  import { CLOSING, OPENING } from '../../../app/present/run/page.ts';
  import { runAgain } from '../../state/actions.ts';
  import { receiveCommands } from '../../state/commands.svelte.ts';
  import { navigation } from '../../state/navigation.svelte.ts';
  import EmptyState from '../../ui/EmptyState.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import Blocks from '../sections/Blocks.svelte';
  import ResumeTuning from '../tuning/ResumeTuning.svelte';
  import BatchPanel from './BatchPanel.svelte';
  import { liveRun } from './live-run.svelte.ts';
  import RunHeading from './RunHeading.svelte';
  import RunProgress from './RunProgress.svelte';
  import WorkloadResults from './WorkloadResults.svelte';

  let { runId }: { runId: string } = $props();

  const live = liveRun(() => runId);
  /** Empty for a survey's report cards, and for any other run's first workload. */
  let workloadId = $state('');
  let tabs = $state<HTMLElement>();

  function openWorkload(id: string): void {
    workloadId = id;
    tabs?.scrollIntoView({ block: 'nearest' });
  }

  receiveCommands({ run: () => live.value && hasEnded(live.value) && runAgain(runId), runIds: () => [runId] });
</script>

<div class="page">
  {#if live.error}
    <EmptyState icon={SearchX} title="This run cannot be shown" text={live.error}>
      <button class="button" onclick={() => navigation.go({ name: 'history' })}>Go to the history</button>
    </EmptyState>
  {:else if live.value}
    {const run = $derived(live.value)}
    {const workload = $derived(run.workloads.find(({ id }) => id === workloadId) ?? run.workloads[0])}
    <RunHeading {run} {workload} />
    {#if run.state === 'running'}<RunProgress {run} />{/if}
    {#if run.batch && run.state !== 'finished'}<BatchPanel {run} batch={run.batch} />{/if}
    {#if wasCutShort(run) && run.races}<ResumeTuning runId={run.id} />{/if}
    {const hasCards = $derived(isSurvey(run))}
    {#if !run.batch || run.results.length > 0}
      {#if run.workloads.length > 1}
        {const cards = $derived(
          hasCards ? [{ value: '', label: run.devices.length > 1 ? 'Report cards' : 'Report card' }] : [],
        )}
        <div class="tabs" bind:this={tabs}>
          <Segmented
            label="Workload"
            options={[...cards, ...run.workloads.map(({ id, title }) => ({ value: id, label: title }))]}
            value={hasCards ? workloadId : workload.id}
            onchange={openWorkload}
          />
        </div>
      {/if}
      {#if !hasCards || !workloadId}
        <Blocks asCards blocks={OPENING.flatMap((make) => make(run, 'interactive'))} host={{ openWorkload }} />
      {/if}
      {#if !hasCards || workloadId}
        {#key workload.id}<WorkloadResults {run} {workload} />{/key}
      {/if}
    {/if}
    {const shown = $derived(hasCards ? { ...run, request: surveyPart(run.request, workloadId) } : run)}
    <Blocks asCards blocks={CLOSING.flatMap((make) => make(shown, 'interactive'))} />
  {/if}
</div>

<style>
  /* A survey's eleven tabs fit one line of a window of the usual size. */
  .tabs :global(label) {
    padding-inline: 8px;
    font-size: 12.5px;
  }
</style>
