<script lang="ts">
  import { DEFAULT_API } from '../../../app/model/devices/device.ts';
  import { formatParams } from '../../../app/model/format.ts';
  import type { ComparisonRow } from '../../../app/model/results/comparison.ts';
  import { formatRatio } from '../../../app/model/wording.ts';
  import Listings from './Listings.svelte';

  let { rows }: { rows: ComparisonRow[] } = $props();

  const pairs = $derived(
    rows.filter(({ baseline: { device: a }, candidate: { device: b } }) => a.name === b.name && a.api !== b.api),
  );
  const swept = (params: ComparisonRow['params']): string[] =>
    Object.keys(params).filter((id) => pairs.some((other) => id in other.params && other.params[id] !== params[id]));
</script>

{#if pairs.length > 0}
  <Listings
    pairs={pairs.map(({ workload, params, speedup, baseline, candidate }) => ({
      name: `${workload} ${formatParams(params, swept(params))} (${formatRatio(speedup)})`,
      cases: baseline.device.api === DEFAULT_API ? [baseline, candidate] : [candidate, baseline],
    }))}
  />
{/if}
