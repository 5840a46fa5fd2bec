<script lang="ts">
  import { formatAxisValue } from '../../../app/model/format.ts';
  import type { Params } from '../../../app/model/workloads/workload.ts';
  import type { Project } from '../../state/editor/project.svelte.ts';
  import Select from '../../ui/Select.svelte';

  /** `used` is the case last shown, which supplies the values that the user has not picked. */
  let { project, used = {} }: { project: Project; used?: Params } = $props();

  const axes = $derived(Object.entries(project.inspection?.defaults ?? {}).filter(([, values]) => values.length > 1));
</script>

{#if axes.length > 0}
  <div class="row wrap compact" role="group" aria-label="Case">
    {#each axes as [id, values] (id)}
      <Select
        label={id}
        options={values.map((value, at) => ({ id: at, label: formatAxisValue(value) }))}
        value={Math.max(0, values.indexOf(project.params[id] ?? used[id]))}
        onchange={(at) => (project.picked[id] = values[at])}
      />
    {/each}
  </div>
{/if}

<style>
  div {
    gap: 6px 12px;
  }
</style>
