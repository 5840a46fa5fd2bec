<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import X from '@lucide/svelte/icons/x';
  import { checkOf } from '../../app/analysis/findings/checking.ts';
  import { hasWarning } from '../../app/analysis/findings/warnings.ts';
  import { isFailure, type Result } from '../../app/model/results/result.ts';
  import type { Run } from '../../app/model/results/run.ts';
  import { capitalised } from '../../app/model/wording.ts';
  import { STATUS_WORDS } from './wording.ts';

  /** In a list, `mark` names the result's warnings by their numbers. */
  let { run, result, mark = 'warning' }: { run?: Run; result: Result; mark?: string } = $props();

  const { isCorrect, label, predicate, tone } = $derived(checkOf(result, run));
</script>

{#if result.status !== 'ok'}
  <span class={['badge', { bad: isFailure(result.status) }]}>
    {#if isFailure(result.status)}<X size={12} strokeWidth={3} />{/if}{STATUS_WORDS[result.status]}
  </span>
{:else}
  <span class={['badge ok', tone]} title="Its output {predicate}">
    {#if hasWarning(result)}
      <TriangleAlert size={12} strokeWidth={2.5} />{capitalised(label)} ({mark})
    {:else}
      {#if isCorrect}<Check size={12} strokeWidth={3} />{/if}{capitalised(label)}
    {/if}
  </span>
{/if}

<style>
  /* A variant's name can be long. */
  .ok {
    width: max-content;
    max-width: 240px;
    overflow-wrap: anywhere;
    white-space: normal;
  }
</style>
