<script lang="ts">
  import type { Result } from '../../../app/model/results/result.ts';
  import type { WorkloadInfo } from '../../../app/model/workloads/workload.ts';
  import Panel from '../../ui/Panel.svelte';
  import { layoutsAmong } from './drawings.ts';
  import LayoutDiagrams from './LayoutDiagrams.svelte';

  let { workload, results }: { workload: WorkloadInfo; results: Result[] } = $props();

  const used = $derived(results.map(({ params }) => params.layout));
  const layouts = $derived(workload.axes.flatMap((axis) => layoutsAmong(axis, used)));
</script>

{#if layouts.length > 0}
  <Panel title="Layouts">
    <div><LayoutDiagrams {layouts} /></div>
  </Panel>
{/if}
