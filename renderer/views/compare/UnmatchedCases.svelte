<script lang="ts">
  import { formatParams } from '../../../app/model/format.ts';
  import type { UnmatchedCase } from '../../../app/model/results/comparison.ts';
  import Pager from '../../ui/Pager.svelte';

  let { cases }: { cases: UnmatchedCase[] } = $props();

  const PAGE_SIZE = 20;
  let page = $state(0);
</script>

<table aria-label="Cases without a partner">
  <thead><tr><th>Case</th><th>Side</th><th>Why</th></tr></thead>
  <tbody>
    {#each cases.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE) as each (each)}
      <tr>
        <td><code title={each.device.name}>{each.workload} {formatParams(each.params)}</code></td>
        <td class="muted">{each.side}</td>
        <td class="muted prose why">{each.reason}</td>
      </tr>
    {/each}
  </tbody>
</table>
<Pager noun="unmatched cases" size={PAGE_SIZE} total={cases.length} bind:page />

<style>
  .why {
    min-width: 200px;
  }
</style>
