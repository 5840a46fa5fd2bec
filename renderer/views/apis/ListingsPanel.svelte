<script lang="ts">
  import { sameHardwareDevices, timedOnSameHardware } from '../../../app/analysis/compare/same-hardware.ts';
  import type { Run } from '../../../app/model/results/run.ts';
  import { formatRatio } from '../../../app/model/wording.ts';
  import type { WorkloadInfo } from '../../../app/model/workloads/workload.ts';
  import Listings from './Listings.svelte';

  let { run, workload }: { run: Run; workload: WorkloadInfo } = $props();

  const pairs = $derived(
    sameHardwareDevices(run.devices).flatMap((devices) => timedOnSameHardware(run, workload, devices)),
  );
</script>

{#if pairs.length > 0}
  <Listings
    isCard
    pairs={pairs.map(({ name, speedup, first, second }) => ({
      name: `${name} (${formatRatio(speedup)})`,
      cases: [
        { ...first, runId: run.id },
        { ...second, runId: run.id },
      ],
    }))}
  />
{/if}
