<script lang="ts">
  import { formatAxisValue } from '../../app/model/format.ts';
  import type { Params } from '../../app/model/workloads/workload.ts';

  interface Props {
    params: Params;
    axes?: string[];
    /** Axes that wait behind a button, where there are many of them. */
    folded?: string[];
  }
  let { params, axes = Object.keys(params), folded = [] }: Props = $props();

  const FOLDS_ABOVE = 3;

  let isOpen = $state(false);

  const present = $derived(axes.filter((id) => id in params));
  const lessUsed = $derived(present.filter((id) => folded.includes(id)));
  const folds = $derived(lessUsed.length > FOLDS_ABOVE);
</script>

<span class="chips">
  {#each present.filter((id) => isOpen || !folds || !lessUsed.includes(id)) as id (id)}
    <span class="chip"><span class="muted">{id}</span> {formatAxisValue(params[id])}</span>
  {/each}
  {#if folds}
    <button class="link small" aria-expanded={isOpen} onclick={() => (isOpen = !isOpen)}>
      {isOpen ? 'Fewer' : `${lessUsed.length} more`}
    </button>
  {/if}
</span>

<style>
  .chips {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
  }

  .chip {
    padding: 0 6px;
    border: 1px solid var(--line);
    border-radius: 5px;
    background: var(--sunken);
    color: var(--text);
    font-size: 12px;
    font-weight: 580;
    line-height: 20px;
    overflow-wrap: anywhere;
  }

  button {
    padding: 0 4px;
  }

  .muted {
    font-weight: 400;
  }
</style>
