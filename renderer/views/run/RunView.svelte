<script lang="ts">
  import SearchX from '@lucide/svelte/icons/search-x';
  import { hasEnded } from '../../../app/model/results/run.ts';
  import { isSurvey, surveyPart } from '../../../app/model/workloads/survey.ts';
  import { runAgain } from '../../state/actions.ts';
  import { receiveCommands } from '../../state/commands.svelte.ts';
  import { navigation } from '../../state/navigation.svelte.ts';
  import EmptyState from '../../ui/EmptyState.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import SurveyResults from '../survey/SurveyResults.svelte';
  import TuningPanel from '../tuning/TuningPanel.svelte';
  import BatchPanel from './BatchPanel.svelte';
  import { liveRun } from './live-run.svelte.ts';
  import RunDetails from './RunDetails.svelte';
  import RunHeading from './RunHeading.svelte';
  import RunProgress from './RunProgress.svelte';
  import WorkloadResults from './WorkloadResults.svelte';

  let { runId }: { runId: string } = $props();

  const live = liveRun(() => runId);
  let workloadId = $state<string>();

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
    {#if run.races}<section class="card padded stack" aria-label="Tuning"><TuningPanel {run} /></section>{/if}
    {const awaitsShards = $derived(run.batch && run.results.length === 0)}
    {#if isSurvey(run) && !awaitsShards}
      <SurveyResults {run} bind:workloadId />
    {:else if !awaitsShards}
      {#if run.workloads.length > 1}
        <Segmented
          label="Workload"
          options={run.workloads.map(({ id, title }) => ({ value: id, label: title }))}
          value={workload.id}
          onchange={(id) => (workloadId = id)}
        />
      {/if}
      {#if workload.question && !run.races}<h2>{workload.question}</h2>{/if}
      {#key workload.id}<WorkloadResults {run} {workload} />{/key}
    {/if}
    <RunDetails run={isSurvey(run) ? { ...run, request: surveyPart(run.request, workloadId) } : run} />
  {/if}
</div>

<style>
  .page {
    gap: 12px;
  }
</style>
