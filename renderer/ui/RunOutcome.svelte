<script lang="ts">
  import { isFailure, statusSchema } from '../../app/model/results/result.ts';
  import type { RunSummary } from '../../app/model/results/run.ts';
  import { STATUS_WORDS } from '../../app/present/cells.ts';

  let { run }: { run: Pick<RunSummary, 'state' | 'counts'> } = $props();

  const present = $derived(statusSchema.options.filter((status) => run.counts[status] && status !== 'cancelled'));
</script>

<span class="row wrap">
  {#if run.state === 'running'}<span class="badge accent">Running</span>{/if}
  {#if run.state === 'submitted'}<span class="badge accent">With Slurm</span>{/if}
  {#if run.state === 'cancelled'}<span class="badge">Cancelled</span>{/if}
  {#if run.state === 'interrupted'}<span class="badge warn">Interrupted</span>{/if}
  {#each run.state === 'running' ? [] : present as status (status)}
    <!-- Never green: ok also counts cases that are unchecked or have a warning. -->
    <span class={['badge', { bad: isFailure(status) }]}>
      {run.counts[status]?.toLocaleString('en-US')}
      {STATUS_WORDS[status].toLowerCase()}
    </span>
  {/each}
</span>

<style>
  .row {
    gap: 4px;
  }
</style>
