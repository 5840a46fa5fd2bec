<script lang="ts">
  import ChartColumn from '@lucide/svelte/icons/chart-column';
  import Hourglass from '@lucide/svelte/icons/hourglass';
  import { dimensionsOf, varies } from '../../../app/analysis/compare/dimensions.ts';
  import { errorStandingsOf } from '../../../app/analysis/findings/readings.ts';
  import { summariseWarnings } from '../../../app/analysis/findings/warnings.ts';
  import { rankingsOf } from '../../../app/analysis/ranking/ranking.ts';
  import type { Run } from '../../../app/model/results/run.ts';
  import type { WorkloadInfo } from '../../../app/model/workloads/workload.ts';
  import { studySections } from '../../../app/present/studies/index.ts';
  import EmptyState from '../../ui/EmptyState.svelte';
  import Warnings from '../../ui/Warnings.svelte';
  import ListingsPanel from '../apis/ListingsPanel.svelte';
  import CaseSheet from '../case/CaseSheet.svelte';
  import FiguresPanel from '../figures/FiguresPanel.svelte';
  import LayoutsPanel from '../layouts/LayoutsPanel.svelte';
  import RooflinePanel from '../roofline/RooflinePanel.svelte';
  import CaseFilters from './CaseFilters.svelte';
  import ChartPanel from './ChartPanel.svelte';
  import ExhibitCard from './ExhibitCard.svelte';
  import Findings from './Findings.svelte';
  import Leaders from './Leaders.svelte';
  import { standingsOf } from './rankings.ts';
  import ResultsTable from './ResultsTable.svelte';

  let { run, workload }: { run: Run; workload: WorkloadInfo } = $props();

  /** The one value to show of a dimension; empty for all. */
  let filters = $state<Record<string, string>>({});
  let wantsChart = $state(false);
  let openIndex = $state<number>();
  let tableOrder = $state.raw<number[]>([]);

  const results = $derived(run.results.filter((result) => result.workload === workload.id));
  const rankings = $derived(rankingsOf(run, workload, results));
  const isStudy = $derived(run.studies?.get(workload.id)?.standsAlone);
  const exhibits = $derived(run.state === 'running' ? [] : studySections(run, workload));
  /** A study has drawn these cases already. A filter that is set must stay in sight. */
  const foldsChart = $derived(isStudy && exhibits.length > 0 && !wantsChart && Object.keys(filters).length === 0);
  const errorStandings = $derived(errorStandingsOf(workload, results));
  const dimensions = $derived(dimensionsOf(workload, results).filter(varies));
  const shown = $derived(
    results.filter((result) =>
      dimensions.every((dimension) => {
        const [wanted, value] = [filters[dimension.id], dimension.valueOf(result)];
        return !wanted || value === undefined || String(value) === wanted;
      }),
    ),
  );
  const opened = $derived(results.find(({ index }) => index === openIndex));
  const open = (index: number): void => void (openIndex = index);
</script>

{#if results.length === 0}
  <section class="card">
    {#if run.state === 'running'}
      <EmptyState icon={Hourglass} title="No results yet" text="Each case is built and checked before it is timed." />
    {:else}
      <EmptyState icon={Hourglass} title="Nothing was measured" text="The run ended before it reached these cases." />
    {/if}
  </section>
{:else}
  {#if !run.races && !isStudy}<Leaders {run} {workload} {results} {rankings} {errorStandings} onopen={open} />{/if}
  {#if isStudy}<Warnings lines={summariseWarnings(results)} />{/if}
  <FiguresPanel runId={run.id} {workload} {results} />
  {#if run.state !== 'running'}
    <Findings {run} {workload} />
    {#if workload.id !== 'stream'}<LayoutsPanel {workload} {results} />{/if}
    {#if exhibits.length > 0}
      <div class="exhibits">
        {#each exhibits as exhibit, at (at)}<ExhibitCard {exhibit} onopen={open} />{/each}
      </div>
    {/if}
    <ListingsPanel {run} {workload} />
  {/if}
  {#if foldsChart}
    <div>
      <button class="button" onclick={() => (wantsChart = true)}>
        <ChartColumn size={14} />Chart and filter the cases
      </button>
    </div>
  {:else if rankings.length > 0}
    <ChartPanel {run} {workload} results={shown} onopen={open}>
      {#if dimensions.length > 1}<CaseFilters {dimensions} bind:filters />{/if}
    </ChartPanel>
  {/if}
  {#if run.state !== 'running'}<RooflinePanel {run} {workload} results={shown} onopen={open} />{/if}
  <ResultsTable
    {run}
    {workload}
    results={shown}
    standings={standingsOf(rankings)}
    {errorStandings}
    onopen={open}
    onorder={(order) => (tableOrder = order)}
  />
{/if}

{#if opened}
  <CaseSheet
    {run}
    {workload}
    result={opened}
    order={tableOrder}
    onopen={open}
    onclose={() => (openIndex = undefined)}
  />
{/if}

<style>
  .exhibits {
    display: flex;
    flex-wrap: wrap;
    gap: 12px;
  }
</style>
