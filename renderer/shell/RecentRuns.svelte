<script lang="ts">
  import Pin from '@lucide/svelte/icons/pin';
  import { sum } from '../../app/model/lists.ts';
  import { isFailure, statusSchema } from '../../app/model/results/result.ts';
  import type { RunSummary } from '../../app/model/results/run.ts';
  import { runTitle } from '../../app/model/wording.ts';
  import { distinctions, formatStart } from '../../app/present/history.ts';
  import { activity } from '../state/activity.svelte.ts';
  import { call } from '../state/bridge.ts';
  import { navigation } from '../state/navigation.svelte.ts';
  import { historyQuery } from '../state/query.svelte.ts';

  const recent = historyQuery(() => call('history', { limit: 8 }));
  const shownId = $derived(navigation.view.name === 'run' && navigation.view.runId);
  const told = $derived(distinctions(recent.value?.runs ?? [], { withDevices: true }));

  const failuresOf = ({ counts }: RunSummary): number =>
    sum(statusSchema.options.filter(isFailure), (status) => counts[status] ?? 0);
</script>

<nav aria-label="Recent runs">
  {#if recent.value?.total}<p class="eyebrow">Recent</p>{/if}
  {#each recent.value?.runs ?? [] as run (run.id)}
    <button
      class="list-item"
      aria-current={run.id === shownId ? 'page' : undefined}
      onclick={() => navigation.go({ name: 'run', runId: run.id })}
    >
      <span class="row">
        <span class="clip grow">{runTitle(run)}</span>
        {#if run.isBaseline}<Pin size={12} aria-label="Baseline" />{/if}
      </span>
      {#if told.get(run.id)}<span class="clip detail" title={told.get(run.id)}>{told.get(run.id)}</span>{/if}
      {#if activity.progress.has(run.id)}
        <progress aria-label="Running" value={activity.progress.get(run.id)?.fraction ?? 0}></progress>
      {:else}
        <span class="muted clip detail">
          {formatStart(run)}
          {#if failuresOf(run) > 0}<span data-tone="bad">{failuresOf(run)} failed</span>{/if}
        </span>
      {/if}
    </button>
  {/each}
</nav>

<style>
  nav {
    flex: 1;
    overflow-y: auto;
  }

  p {
    padding: 4px 10px;
  }

  .detail {
    display: block;
    font-size: 11.5px;
  }

  progress {
    display: block;
    height: 4px;
    margin: 7px 0 6px;
  }
</style>
