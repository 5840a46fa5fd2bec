<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { formatInstant } from '../../../app/model/format.ts';
  import type { Run } from '../../../app/model/results/run.ts';
  import { devicesName, runTitle } from '../../../app/model/wording.ts';
  import IconButton from '../../ui/IconButton.svelte';
  import { MOST_RUNS } from './compare-form.svelte.ts';
  import RunPicker from './RunPicker.svelte';

  interface Props {
    runs: Run[];
    /** The first run is the one that the others are judged against. */
    hasBaseline: boolean;
    onchange: (runIds: string[]) => void;
  }
  let { runs, hasBaseline, onchange }: Props = $props();

  let isPicking = $state(false);
  const ids = $derived(runs.map(({ id }) => id));
  const without = (id: string): string[] => ids.filter((other) => other !== id);
</script>

<ul class="row wrap" aria-label="Runs to compare">
  {#each runs as run, position (run.id)}
    {const title = $derived(runTitle(run))}
    <li class="row well outlined">
      <span class="name">
        <strong class="clip">{title}</strong>
        <span class="muted small">{formatInstant(run.startedAt)} · <code>{run.id}</code></span>
        <span class="muted small clip">{devicesName(run.devices)}</span>
      </span>
      {#if hasBaseline && position === 0}
        <span class="badge accent">Baseline</span>
      {:else if hasBaseline}
        <button class="link small" onclick={() => onchange([run.id, ...without(run.id)])}>Make baseline</button>
      {/if}
      <IconButton
        label="Remove {title}"
        icon={X}
        disabled={runs.length === 1}
        onclick={() => onchange(without(run.id))}
      />
    </li>
  {/each}
  <li>
    <button class="button" disabled={runs.length >= MOST_RUNS} onclick={() => (isPicking = true)}>
      <Plus size={14} />Add a run
    </button>
  </li>
</ul>

{#if isPicking}
  <RunPicker taken={ids} onpick={(id) => onchange([...ids, id])} onclose={() => (isPicking = false)} />
{/if}

<style>
  .well {
    padding: 5px 4px 5px 12px;
  }

  .name {
    display: grid;
    max-width: 240px;
    margin-right: 6px;
    line-height: 1.35;
  }
</style>
