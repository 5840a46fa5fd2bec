<script lang="ts">
  import {
    boundName,
    formatCeiling,
    formatShare,
    placeOf,
    provenanceOf,
  } from '../../../app/analysis/roofline/roofline.ts';
  import { formatNumber } from '../../../app/model/format.ts';
  import type { Result } from '../../../app/model/results/result.ts';
  import type { Run } from '../../../app/model/results/run.ts';
  import type { WorkloadInfo } from '../../../app/model/workloads/workload.ts';
  import { rooflinesOf } from '../../../app/present/charts/roofline-chart.ts';
  import Chart from '../../charts/Chart.svelte';
  import Facts from '../../ui/Facts.svelte';
  import CeilingsOffer from './CeilingsOffer.svelte';

  let { run, workload, result }: { run: Run; workload: WorkloadInfo; result: Result } = $props();

  const place = $derived(placeOf(run, result));
  const roofline = $derived(rooflinesOf(run, workload, [result]).at(0));
</script>

{#if place}
  {const { other } = $derived(place)}
  <section class="stack" aria-label="Share of the ceiling">
    <h3>{formatShare(place.share)} of the {boundName(place)} ceiling</h3>
    <Facts
      facts={[
        ['Ceiling', formatCeiling(place.roof, place.value)],
        [
          'Other ceiling',
          other && `${formatShare(other.share)} of ${other.roof}, ${formatCeiling(other.roof, other.value)}`,
        ],
        ['Arithmetic intensity', place.intensity ? `${formatNumber(place.intensity)} FLOP per byte` : null],
      ]}
    />
    {#if roofline}
      <Chart chart={roofline} height={260} description="The case under its device's roofline" />
    {/if}
    <p class="muted small">{provenanceOf(run, result.device.id, [place])}</p>
  </section>
{/if}
<CeilingsOffer {run} results={[result]} />
