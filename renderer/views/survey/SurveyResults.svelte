<script lang="ts">
  import type { Run } from '../../../app/model/results/run.ts';
  import { reportCardsOf } from '../../../app/present/card/report-card.ts';
  import Segmented from '../../ui/Segmented.svelte';
  import WorkloadResults from '../run/WorkloadResults.svelte';
  import ReportCard from './ReportCard.svelte';

  /** With no `workloadId` it shows the cards. */
  let { run, workloadId = $bindable() }: { run: Run; workloadId: string | undefined } = $props();

  let top: HTMLElement;
  const workload = $derived(run.workloads.find(({ id }) => id === workloadId));
  const options = $derived([
    { value: '', label: run.devices.length > 1 ? 'Report cards' : 'Report card' },
    ...run.workloads.map(({ id, title }) => ({ value: id, label: title })),
  ]);

  function open(id: string): void {
    workloadId = id;
    top.scrollIntoView({ block: 'nearest' });
  }
</script>

<div bind:this={top}><Segmented label="Workload" {options} value={workload?.id ?? ''} onchange={open} /></div>
{#if workload}
  <h2>{workload.question}</h2>
  {#key workload.id}<WorkloadResults {run} {workload} />{/key}
{:else}
  {#each reportCardsOf(run) as card, at (at)}<ReportCard {card} onopen={open} />{/each}
{/if}

<style>
  /* Eleven tabs in one line of a window of the usual size. */
  div :global(label) {
    padding-inline: 8px;
    font-size: 12.5px;
  }
</style>
