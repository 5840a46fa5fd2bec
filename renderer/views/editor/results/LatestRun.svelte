<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import { tallyOf } from '../../../../app/present/tally.ts';
  import { isPair } from '../../../../app/model/results/old-version.ts';
  import { isTimed } from '../../../../app/model/results/result.ts';
  import { wasCutShort } from '../../../../app/model/results/run.ts';
  import { editOrAnswerSections } from '../../../../app/present/run/edit.ts';
  import { tuningSections } from '../../../../app/present/run/tuning.ts';
  import { viewOf } from '../../../../app/present/run/view.ts';
  import type { Project } from '../../../state/editor/project.svelte.ts';
  import { navigation } from '../../../state/navigation.svelte.ts';
  import Callout from '../../../ui/Callout.svelte';
  import CaseSheet from '../../case/CaseSheet.svelte';
  import { liveRun } from '../../run/live-run.svelte.ts';
  import RunProgress from '../../run/RunProgress.svelte';
  import Blocks from '../../sections/Blocks.svelte';
  import ResumeTuning from '../../tuning/ResumeTuning.svelte';
  import CaseList from './CaseList.svelte';
  import NextSteps from './NextSteps.svelte';

  let { project, runId, isStale }: { project: Project; runId: string; isStale: boolean } = $props();

  const live = liveRun(() => runId);
  let openIndex = $state<number>();
</script>

{#if live.error}
  <Callout tone="bad" text={live.error} />
{:else if live.value}
  {const run = $derived(live.value)}
  {const opened = $derived(run.results.find(({ index }) => index === openIndex))}
  <div class="row heading">
    <h2 class="grow" aria-live="polite">
      {run.state !== 'running' ? tallyOf(run) : run.races ? 'Tuning' : 'Running'}
    </h2>
    <button class="link row" onclick={() => navigation.go({ name: 'run', runId })}>
      Full run<ArrowRight size={14} />
    </button>
  </div>
  {#if run.state === 'running'}<RunProgress {run} isNarrow />{/if}
  {#if isStale}<Callout text="The text has changed since this run." />{/if}
  {#if run.races && wasCutShort(run)}<ResumeTuning {runId} />{/if}
  <div class="answer">
    <Blocks blocks={tuningSections(run, 'interactive')} />
    {#if run.state !== 'running' && (isPair(run) || run.results.some(isTimed))}
      <Blocks blocks={editOrAnswerSections(viewOf(run, run.workloads[0], 'interactive')).at(0)?.blocks ?? []} />
    {/if}
  </div>
  {#if run.state === 'finished' && !run.races && !isStale}<NextSteps {project} {run} />{/if}
  <CaseList {run} onopen={(index) => (openIndex = index)} />
  {#if opened}
    <CaseSheet
      {run}
      workload={run.workloads[0]}
      result={opened}
      order={run.results.map(({ index }) => index)}
      onopen={(index) => (openIndex = index)}
      onclose={() => (openIndex = undefined)}
    />
  {/if}
{/if}

<style>
  .heading {
    align-items: baseline;
  }

  .answer {
    --headline-size: 16px;
    display: contents;

    /* A table reaches 18px out to a card's edges, and this pane has less to spare. */
    :global(details .frame[class]) {
      margin-inline: 0;
    }
  }

  .link {
    gap: 3px;
  }
</style>
