<script lang="ts">
  import GitCompareArrows from '@lucide/svelte/icons/git-compare-arrows';
  import { onMount } from 'svelte';
  import { comparisonSections } from '../../../app/present/comparison/page.ts';
  import { comparisonView } from '../../../app/present/comparison/view.ts';
  import { call } from '../../state/bridge.ts';
  import { receiveCommands } from '../../state/commands.svelte.ts';
  import { navigation } from '../../state/navigation.svelte.ts';
  import { Query } from '../../state/query.svelte.ts';
  import { attempt } from '../../state/toasts.svelte.ts';
  import Callout from '../../ui/Callout.svelte';
  import EmptyState from '../../ui/EmptyState.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import ExportMenu from '../history/ExportMenu.svelte';
  import Blocks from '../sections/Blocks.svelte';
  import { CompareForm, type Mode } from './compare-form.svelte.ts';
  import CompareSides from './CompareSides.svelte';
  import RunList from './RunList.svelte';

  let { runIds = [] }: { runIds?: string[] } = $props();

  const MODES: { value: Mode; label: string }[] = [
    { value: 'run', label: 'Runs' },
    { value: 'device', label: 'Devices' },
    { value: 'axis', label: 'Axis values' },
  ];
  const MISSING: Record<Mode, [title: string, text: string]> = {
    run: ['Two runs are needed', 'Add another run. Cases are matched by their parameters, and each gets a verdict.'],
    device: ['Two devices are needed', 'Add a run from another device, or import one from another machine.'],
    axis: ['No axis varies in these runs', 'Add a run that tries several values of an axis.'],
  };

  const form = new CompareForm();
  // The last comparison stays until the next arrives, so it keeps the runs that it was made of.
  const comparison = new Query(() => {
    const { request, runs } = form;
    return request ? call('compare', request).then((made) => comparisonView(made, runs)) : undefined;
  });

  onMount(() => attempt(() => form.open(runIds)));
  // With no comparison on screen, a report would silently hold something else.
  receiveCommands({ runIds: () => form.request?.runs ?? [], comparison: () => form.request ?? undefined });
</script>

<div class="page">
  <header class="row">
    <h1 class="grow">Compare</h1>
    <Segmented label="What to compare" options={MODES} value={form.mode} onchange={(mode) => (form.mode = mode)} />
    {#if form.request}<ExportMenu runIds={form.request.runs} comparison={form.request} />{/if}
  </header>

  {#if form.runIds?.length === 0}
    <section class="card">
      <EmptyState
        icon={GitCompareArrows}
        title="Nothing to compare yet"
        text="After a run, compare its variants or its devices here. After two, see what changed."
      >
        <button class="button primary" onclick={() => navigation.go({ name: 'setup' })}>Set up a run</button>
      </EmptyState>
    </section>
  {:else if form.loaded.error}
    <Callout tone="bad" text={form.loaded.error} />
  {:else if form.loaded.value}
    <section class="card row wrap sides" aria-label="Sides">
      <RunList runs={form.runs} hasBaseline={form.mode === 'run'} onchange={(ids) => (form.runIds = ids)} />
      {#if form.request}<CompareSides {form} />{/if}
    </section>
    {#if !form.request}
      <section class="card">
        <EmptyState icon={GitCompareArrows} title={MISSING[form.mode][0]} text={MISSING[form.mode][1]} />
      </section>
    {:else if comparison.error}
      <Callout tone="bad" text={comparison.error} />
    {:else if comparison.value}
      <Blocks asCards blocks={comparisonSections(comparison.value, 'interactive')} />
    {/if}
  {/if}
</div>

<style>
  .sides {
    justify-content: space-between;
    gap: 8px 24px;
    padding: 10px 18px;
  }
</style>
