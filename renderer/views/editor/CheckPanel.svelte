<script lang="ts">
  import ScanSearch from '@lucide/svelte/icons/scan-search';
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import type { Diagnostic } from '../../../app/model/experiments/experiment.ts';
  import { plural, fileNameOf } from '../../../app/model/format.ts';
  import type { Project } from '../../state/editor/project.svelte.ts';
  import { isSameText } from '../../state/editor/trials.svelte.ts';
  import Callout from '../../ui/Callout.svelte';
  import EmptyState from '../../ui/EmptyState.svelte';
  import ParamChips from '../../ui/ParamChips.svelte';
  import CasePicker from './CasePicker.svelte';

  let { project, onreveal }: { project: Project; onreveal: (diagnostic: Diagnostic) => void } = $props();

  const check = $derived(project.memoryCheck);
</script>

<CasePicker {project} used={check.value?.params} />
{#if check.isBusy}
  <EmptyState icon={ScanSearch} title="Checking…" text="Oclgrind is simulating one small case." />
{:else if check.error}
  <Callout tone="bad" text={check.error} />
{:else if check.value}
  {const { params, diagnostics, notes, failure } = $derived(check.value)}
  {#if diagnostics.length > 0}
    <h2>{plural(diagnostics.length, 'finding')}</h2>
  {:else if !failure}
    <h2 class="row" data-tone="good"><ShieldCheck size={18} />No bad access and no race</h2>
  {/if}
  {#if !isSameText(check.texts, project.texts)}<Callout text="The text has changed since this check." />{/if}
  {#if failure}<Callout tone="bad" text={failure} />{/if}
  {#each diagnostics as diagnostic, at (at)}
    <button class="card snug" onclick={() => onreveal(diagnostic)}>
      <strong class="mono" data-tone="bad">{fileNameOf(diagnostic.file)}:{diagnostic.line}</strong>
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
    <button class="button" onclick={() => check.start()}>Check with Oclgrind</button>
  </EmptyState>
{/if}
