<script lang="ts">
  import { formatAxisValue } from '../../app/model/format.ts';
  import type { Params } from '../../app/model/workload.ts';

  let { params, axes = Object.keys(params) }: { params: Params; axes?: string[] } = $props();
</script>

<span class="chips">
  {#each axes.filter((id) => id in params) as id (id)}
    <span class="chip"><span class="muted">{id}</span> {formatAxisValue(params[id])}</span>
  {/each}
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

  .muted {
    font-weight: 400;
  }
</style>
