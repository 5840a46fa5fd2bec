<script lang="ts">
  import { checkOf } from '../../../../app/analysis/findings/checking.ts';
  import { isTimed } from '../../../../app/model/results/result.ts';
  import type { Run } from '../../../../app/model/results/run.ts';
  import type { Project } from '../../../state/editor/project.svelte.ts';
  import { attempt } from '../../../state/toasts.svelte.ts';

  let { project, run }: { project: Project; run: Run } = $props();

  const wrong = $derived(run.results.filter(({ status }) => status === 'wrong'));
  const isUnproven = $derived(run.results.some((result) => isTimed(result) && !checkOf(result, run).isIndependent));

  async function showDifferences(): Promise<void> {
    project.picked = wrong[0].params;
    project.panel = 'outputs';
    await project.outputs.compute();
  }
</script>

{#if wrong.length > 0}
  <div class="row wrap compact">
    <button class="button" onclick={() => attempt(showDifferences)}>Show where</button>
    {#if wrong.every(({ checkedAgainst }) => checkedAgainst === 'old-version')}
      <button class="button" title="Later edits are compared with this version" onclick={() => project.trials.accept()}>
        The new output is right
      </button>
    {/if}
  </div>
{:else if isUnproven}
  <div class="row compact">
    <button class="button" onclick={() => attempt(() => project.keepAsReference())}>
      This version is right: keep it as the reference
    </button>
  </div>
{/if}
