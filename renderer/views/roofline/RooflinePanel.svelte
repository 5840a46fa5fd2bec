<script lang="ts">
  import ImageDown from '@lucide/svelte/icons/image-down';
  import { placeOf, provenanceOf } from '../../../app/analysis/roofline/roofline.ts';
  import { deviceLabel } from '../../../app/model/devices/device.ts';
  import type { Result } from '../../../app/model/results/result.ts';
  import type { Run } from '../../../app/model/results/run.ts';
  import type { WorkloadInfo } from '../../../app/model/workloads/workload.ts';
  import { ROOFLINE_READING, rooflinesOf } from '../../../app/present/charts/roofline-chart.ts';
  import Chart from '../../charts/Chart.svelte';
  import { savePng } from '../../charts/save-png.ts';
  import CeilingsOffer from './CeilingsOffer.svelte';

  interface Props {
    run: Run;
    workload: WorkloadInfo;
    results: Result[];
    onopen: (index: number) => void;
  }
  let { run, workload, results, onopen }: Props = $props();

  const rooflines = $derived(rooflinesOf(run, workload, results));
  /** Where the table has shares but there is no chart to say where they come from. */
  const unchartedNotes = $derived(
    run.devices.flatMap((device) => {
      const name = deviceLabel(device, run.devices);
      if (rooflines.some((roofline) => roofline.device === name)) return [];
      const places = results.flatMap((result) => (result.device.id === device.id && placeOf(run, result)) || []);
      if (places.length === 0 || places.every(({ runId }) => runId === run.id)) return [];
      return (run.devices.length > 1 ? `${name}: ` : '') + provenanceOf(run, device.id, places);
    }),
  );
</script>

{#each rooflines as roofline (roofline.device)}
  {const title = $derived(run.devices.length > 1 ? `Roofline of ${roofline.device}` : 'Roofline')}
  <section class="card padded stack" aria-label={title}>
    <div class="row">
      <div class="grow">
        <h2>{title}</h2>
        <p class="muted small">{ROOFLINE_READING}</p>
      </div>
      <button
        class="button quiet icon"
        aria-label="Save the roofline as PNG"
        title="Save as PNG"
        onclick={() =>
          savePng(roofline, `weir-${run.id}-roofline`, {
            title: `${workload.title}: roofline`,
            subtitle: roofline.device,
          })}
      >
        <ImageDown size={17} />
      </button>
    </div>
    <Chart chart={roofline} description="{title}. The table has each case's share." onpick={onopen} />
    <p class="muted small">{roofline.provenance}</p>
  </section>
{/each}
{#each unchartedNotes as note (note)}<p class="muted small note">{note}</p>{/each}
<CeilingsOffer {run} {results} />

<style>
  .note {
    padding-inline: 18px;
  }
</style>
