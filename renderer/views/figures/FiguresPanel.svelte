<script lang="ts">
  import { dimensionsOf, sliceBy, varies } from '../../../app/analysis/compare/dimensions.ts';
  import { isTimed, type Result } from '../../../app/model/results/result.ts';
  import type { WorkloadInfo } from '../../../app/model/workloads/workload.ts';
  import { call } from '../../state/bridge.ts';
  import { Query } from '../../state/query.svelte.ts';
  import Callout from '../../ui/Callout.svelte';
  import Select from '../../ui/Select.svelte';
  import Warnings from '../../ui/Warnings.svelte';
  import Figures from './Figures.svelte';

  let { runId, workload, results }: { runId: string; workload: WorkloadInfo; results: Result[] } = $props();

  let picked = $state<number>();

  const timed = $derived(results.filter(isTimed));
  const index = $derived(picked ?? timed.at(0)?.index);
  // Read directly, the prop would rerun the query with every result of a live run.
  const run = $derived(runId);
  // Figures are large, so only one case's are ever loaded.
  const evidence = new Query(() => (index === undefined ? undefined : call('evidence', { run, index })));
  const figures = $derived(evidence.value?.figures ?? []);
  const dimensions = $derived(dimensionsOf(workload, timed).filter(varies));
  const cases = $derived(
    sliceBy(dimensions, timed).flatMap(({ label, results }) =>
      results.map(({ index }) => ({ id: index, label: `${index + 1}: ${label}` })),
    ),
  );
</script>

{#if figures.length > 0 || picked !== undefined}
  <section class="card stack" aria-label="Figures">
    <header class="row wrap">
      <h2 class="grow">What was computed</h2>
      {#if cases.length > 1}
        <Select label="Case" options={cases} value={index} onchange={(id) => (picked = id)} />
      {/if}
    </header>
    <Warnings lines={timed.find((result) => result.index === index)?.warnings} />
    {#if figures.length > 0}
      <Figures {figures} />
    {:else}
      <Callout tone={evidence.error ? 'bad' : 'plain'} text={evidence.error ?? 'This case has no figures.'} />
    {/if}
  </section>
{/if}

<style>
  section {
    gap: 8px;
    padding: 12px 18px;
  }

  header :global(select) {
    max-width: 440px;
  }
</style>
