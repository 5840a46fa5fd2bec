<script lang="ts">
  import Hourglass from '@lucide/svelte/icons/hourglass';
  import { dimensionsOf, varies } from '../../../app/analysis/compare/dimensions.ts';
  import type { Run } from '../../../app/model/results/run.ts';
  import type { WorkloadInfo } from '../../../app/model/workloads/workload.ts';
  import type { ChartChoice } from '../../../app/present/charts/choice.ts';
  import { casesSections } from '../../../app/present/run/cases.ts';
  import { PER_WORKLOAD } from '../../../app/present/run/page.ts';
  import { viewOf, type WorkloadView } from '../../../app/present/run/view.ts';
  import EmptyState from '../../ui/EmptyState.svelte';
  import { passFocusOn } from '../../ui/focus.ts';
  import CaseSheet from '../case/CaseSheet.svelte';
  import Blocks from '../sections/Blocks.svelte';
  import CaseFilters from './CaseFilters.svelte';
  import ChartPanel from './ChartPanel.svelte';

  let { run, workload }: { run: Run; workload: WorkloadInfo } = $props();

  /** The one value to show of a dimension; empty for all. */
  let filters = $state<Record<string, string>>({});
  /** Kept here, since a study's chart sends the panel into a fold when the run ends. */
  let picked = $state<Partial<ChartChoice>>({});
  let chartPanel = $state<ChartPanel>();
  let openIndex = $state<number>();
  let tableOrder = $state.raw<number[]>([]);

  const unfiltered = $derived(viewOf(run, workload, 'interactive'));
  const { results } = $derived(unfiltered);
  const dimensions = $derived(dimensionsOf(workload, results, run.devices).filter(varies));
  const isFiltered = $derived(Object.values(filters).some(Boolean));
  const shown = $derived(
    results.filter((result) =>
      dimensions.every((dimension) => {
        const [wanted, value] = [filters[dimension.id], dimension.valueOf(result)];
        return !wanted || value === undefined || String(value) === wanted;
      }),
    ),
  );
  // With a getter, a change of filter remakes only the sections that read it.
  const view: WorkloadView = $derived({
    ...unfiltered,
    get shown() {
      return shown;
    },
  });
  const opened = $derived(results.find(({ index }) => index === openIndex));
  const openCase = (index: number): void => void (openIndex = index);
  const onorder = (order: number[]): void => void (tableOrder = order);
</script>

{#snippet caseFilters()}<CaseFilters {dimensions} bind:filters />{/snippet}

{#snippet explorer()}
  <ChartPanel
    bind:this={chartPanel}
    bind:picked
    {run}
    {workload}
    results={shown}
    onopen={openCase}
    filters={dimensions.length > 1 ? caseFilters : undefined}
    {isFiltered}
  />
{/snippet}

{#if results.length === 0}
  <section class="card">
    {#if run.state === 'running'}
      <EmptyState icon={Hourglass} title="No results yet" text="Each case is built and checked before it is timed." />
    {:else}
      <EmptyState icon={Hourglass} title="Nothing was measured" text="The run ended before it reached these cases." />
    {/if}
  </section>
{:else}
  {#each PER_WORKLOAD as make (make)}
    <!-- A filter that is set stays in sight when its chart is folded away. -->
    {#if make === casesSections && isFiltered && !chartPanel}
      <div class="card" {@attach passFocusOn}>{@render caseFilters()}</div>
    {/if}
    <Blocks asCards blocks={make(view)} host={{ openCase, onorder, explorer }} />
  {/each}
{/if}

{#if opened}
  <CaseSheet
    {run}
    {workload}
    result={opened}
    order={tableOrder}
    onopen={openCase}
    onclose={() => (openIndex = undefined)}
  />
{/if}
