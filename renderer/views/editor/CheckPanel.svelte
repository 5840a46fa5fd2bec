<script lang="ts">
  import ScanSearch from '@lucide/svelte/icons/scan-search';
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import Square from '@lucide/svelte/icons/square';
  import type { Diagnostic } from '../../../app/model/experiments/experiment.ts';
  import { plural, fileNameOf } from '../../../app/model/format.ts';
  import type { Project } from '../../state/editor/project.svelte.ts';
  import Callout from '../../ui/Callout.svelte';
  import EmptyState from '../../ui/EmptyState.svelte';
  import { passFocusOn } from '../../ui/focus.ts';
  import ParamChips from '../../ui/ParamChips.svelte';
  import { CONTROL_KEY } from '../../ui/wording.ts';
  import CasePicker from './CasePicker.svelte';

  let { project, onreveal }: { project: Project; onreveal: (diagnostic: Diagnostic) => void } = $props();

  const check = $derived(project.memoryCheck);
</script>

{#snippet again()}
  <button class="button" onclick={() => check.start()} {@attach passFocusOn}>Check again</button>
{/snippet}

<CasePicker {project} used={check.value?.params} />
{#if check.isBusy}
  <EmptyState icon={ScanSearch} title="Checking memory…" text="Oclgrind is simulating one small case.">
    <button class="button" title="{CONTROL_KEY}." onclick={() => check.cancel()} {@attach passFocusOn}>
      <Square size={11} fill="currentColor" />Cancel
    </button>
  </EmptyState>
{:else if check.error}
  <Callout tone="bad" text={check.error} />
  <div class="row">{@render again()}</div>
{:else if check.value}
  {const { params, diagnostics, notes, failure } = $derived(check.value)}
  <div class="row">
    {#if diagnostics.length > 0}
      <h2 class="grow">{plural(diagnostics.length, 'finding')}</h2>
    {:else if failure}
      <h2 class="grow">{check.isCancelled ? 'Cancelled' : 'Not finished'}</h2>
    {:else}
      <h2 class="row grow" data-tone={check.isStale ? undefined : 'good'}>
        <ShieldCheck size={18} />No bad access and no race
      </h2>
    {/if}
    {@render again()}
  </div>
  {#if check.isStale}<Callout text="The text has changed since this check, which may no longer hold." />{/if}
  {#if check.isCancelled}
    <Callout text="The check was cancelled before it had seen the whole case." />
  {:else if failure}
    <Callout tone="bad" text={failure} />
  {/if}
  {#each diagnostics as diagnostic, at (at)}
    <button class={['card snug', { muted: check.isStale }]} onclick={() => onreveal(check.followed(diagnostic))}>
      <strong class="mono" data-tone={check.isStale ? undefined : 'bad'}>
        {fileNameOf(diagnostic.file)}:{diagnostic.line}
      </strong>
      <span class="prose">{diagnostic.message}</span>
    </button>
  {/each}
  <ParamChips {params} />
  {#each notes as note, at (at)}<p class="muted small prose">{note}</p>{/each}
{:else}
  <EmptyState
    icon={ScanSearch}
    title="Find what a right answer hides"
    text="Oclgrind runs one small case and points at accesses that are out of bounds or misaligned, and at races."
  >
    <button class="button" onclick={() => check.start()} {@attach passFocusOn}>Check with Oclgrind</button>
  </EmptyState>
{/if}
