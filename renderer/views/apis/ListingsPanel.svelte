<script lang="ts">
  import { timedTwins, twinDevices } from '../../../app/analysis/twins.ts';
  import { formatRatio } from '../../../app/analysis/wording.ts';
  import type { Run } from '../../../app/model/run.ts';
  import type { WorkloadInfo } from '../../../app/model/workload.ts';
  import Listings from './Listings.svelte';

  let { run, workload }: { run: Run; workload: WorkloadInfo } = $props();

  let isOpen = $state(false);
  const twins = $derived(twinDevices(run.devices).flatMap((devices) => timedTwins(run, workload, devices)));
</script>

{#if twins.length > 0}
  <details class="card padded" bind:open={isOpen}>
    <summary>PTX side by side</summary>
    {#if isOpen}
      <Listings
        pairs={twins.map(({ name, speedup, opencl, cuda }) => ({
          name: `${name} (${formatRatio(speedup)})`,
          cases: [
            { run: run.id, index: opencl.index },
            { run: run.id, index: cuda.index },
          ],
        }))}
      />
    {/if}
  </details>
{/if}

<style>
  details[open] > summary {
    margin-bottom: 10px;
  }
</style>
