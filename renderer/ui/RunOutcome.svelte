<script lang="ts">
  import { formatCount } from '../../app/model/format.ts';
  import { isFailure, statusSchema } from '../../app/model/results/result.ts';
  import type { RunSummary } from '../../app/model/results/run.ts';
  import { STATUS_WORDS } from '../../app/present/cells.ts';
  import RunState from './RunState.svelte';

  let { run }: { run: Pick<RunSummary, 'state' | 'counts'> } = $props();

  const present = $derived(statusSchema.options.filter((status) => run.counts[status] && status !== 'cancelled'));
</script>

<span class="row wrap">
  <RunState state={run.state} />
  {#each run.state === 'running' ? [] : present as status (status)}
    <!-- Never green, since "ok" includes cases that are unchecked or have a warning. -->
    <span class={['badge', { bad: isFailure(status) }]}>
      {formatCount(run.counts[status] ?? 0)}
      {STATUS_WORDS[status].toLowerCase()}
    </span>
  {/each}
</span>

<style>
  .row {
    gap: 4px;
  }
</style>
