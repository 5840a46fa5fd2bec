<script lang="ts">
  import Info from '@lucide/svelte/icons/info';
  import type { Result } from '../../../app/model/results/result.ts';
  import type { Run } from '../../../app/model/results/run.ts';
  import StatusBadge from '../../ui/StatusBadge.svelte';

  let { run, result, mark }: { run: Run; result: Result; mark: string } = $props();

  const notes = $derived(result.notes.join('\n'));
</script>

<span class="row outcome">
  <StatusBadge {run} {result} {mark} />
  {#if result.fitsInCache && result.seconds}
    <span class="badge warn" title="The working set may fit in cache">cache</span>
  {/if}
  {#if notes}<span class="row muted" role="img" aria-label={notes} title={notes}><Info size={14} /></span>{/if}
</span>

<style>
  .outcome {
    gap: 5px;
  }

  @media (width < 1150px) {
    .outcome :global(.badge) {
      padding-inline: 6px;
    }
  }
</style>
