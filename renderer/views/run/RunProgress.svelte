<script lang="ts">
  import Square from '@lucide/svelte/icons/square';
  import type { Run } from '../../../app/model/results/run.ts';
  import { cancelRun } from '../../state/actions.ts';
  import { activity } from '../../state/activity.svelte.ts';
  import { passFocusOn } from '../../ui/focus.ts';

  let { run, isNarrow = false }: { run: Run; isNarrow?: boolean } = $props();

  const isOurs = $derived(activity.progress.has(run.id));
  const progress = $derived(activity.progress.get(run.id));
  const fraction = $derived(isOurs ? (progress?.fraction ?? 0) : run.results.length / Math.max(1, run.caseCount));
  const phase = $derived.by(() => {
    if (!isOurs) return 'Another Weir process is measuring this run';
    if (!progress) return 'Starting';
    if (progress.phase === 'connecting') return 'Starting';
    if (progress.phase === 'waiting') return 'Waiting for another run to finish';
    if (progress.tuning)
      return progress.phase === 'checking' ? 'Searching' : `Timing the finalists, round ${progress.round}`;
    return progress.phase === 'checking' ? 'Building and checking' : `Sampling, round ${progress.round}`;
  });
  const count = $derived(
    run.races
      ? `${progress?.tuning?.tried ?? run.results.length} tried`
      : `${run.results.length} of ${run.caseCount} cases`,
  );
</script>

<section class={['row', isNarrow ? 'narrow' : 'card']} aria-label="Progress" {@attach passFocusOn}>
  <div class="grow">
    <div class="row status">
      <strong>{progress?.host ? `${progress.host}: ` : ''}{phase}</strong>
      <code class="muted clip grow">{progress?.current}</code>
      <span class="muted">{count} · {Math.floor(fraction * 100)} %</span>
    </div>
    <progress aria-label="Run progress" value={fraction}></progress>
  </div>
  {#if isOurs}
    <button class="button" onclick={() => cancelRun(run.id)}><Square size={11} fill="currentColor" />Cancel</button>
  {/if}
</section>

<style>
  section {
    gap: 18px;
    padding: 11px 14px 13px 18px;
    font-variant-numeric: tabular-nums;
  }

  .status {
    gap: 12px;
    margin-bottom: 6px;
    white-space: nowrap;
  }

  .narrow {
    align-items: end;
    gap: 12px;
    padding: 0;

    .status {
      flex-direction: column;
      align-items: stretch;
      gap: 0;
      font-size: 12.5px;
    }

    code {
      flex: none;
      height: 18px;
    }
  }

  progress {
    display: block;
  }
</style>
