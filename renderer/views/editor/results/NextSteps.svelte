<script lang="ts">
  import { checkOf } from '../../../../app/analysis/findings/checking.ts';
  import { isTimed, type Result } from '../../../../app/model/results/result.ts';
  import type { Run } from '../../../../app/model/results/run.ts';
  import { hasUnexplainedOutput } from '../../../../app/model/results/versions.ts';
  import type { Project } from '../../../state/editor/project.svelte.ts';
  import { attempt } from '../../../state/toasts.svelte.ts';

  let { project, run }: { project: Project; run: Run } = $props();

  const changed = $derived(
    run.results.find(({ status }) => status === 'wrong') ??
      (hasUnexplainedOutput(run) ? run.results.find(isTimed) : undefined),
  );
  const isUnproven = $derived(run.results.some((result) => isTimed(result) && !checkOf(result, run).isIndependent));

  async function showDifferences({ params }: Result): Promise<void> {
    project.picked = params;
    project.panel = 'outputs';
    await project.outputs.compute();
  }
</script>

{#if changed}
  <div class="row wrap compact">
    {#if changed.status === 'wrong'}
      <button class="button" onclick={() => attempt(() => showDifferences(changed))}>Show where</button>
    {/if}
    {#if hasUnexplainedOutput(run)}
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
