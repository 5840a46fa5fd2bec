<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import { listOf } from '../../../app/model/wording.ts';
  import type { AxisValues } from '../../../app/model/workloads/workload.ts';
  import { startRun } from '../../state/actions.ts';
  import { activity } from '../../state/activity.svelte.ts';
  import { call } from '../../state/bridge.ts';
  import { receiveCommands } from '../../state/commands.svelte.ts';
  import { axisValuesIn, draft } from '../../state/draft.svelte.ts';
  import { Query } from '../../state/query.svelte.ts';
  import { session } from '../../state/session.svelte.ts';
  import RunEstimate from '../../ui/RunEstimate.svelte';
  import Select from '../../ui/Select.svelte';
  import NoDevices from '../devices/NoDevices.svelte';
  import AxisGroup from './AxisGroup.svelte';
  import RunOptions from './RunOptions.svelte';

  const ROLES = [
    { role: 'problem', title: 'Problem', hint: 'What is computed' },
    { role: 'variant', title: 'Variants', hint: 'The ways of computing it that compete' },
  ];

  const hasDevices = $derived(session.devices.length > 0);
  const preview = new Query(() => (hasDevices ? call('preview', draft.request) : undefined));
  // The defaults are asked for on their own, so that they still show while the form holds a mistake.
  const defaults = new Query(async () => {
    if (!hasDevices) return undefined;
    const workload = draft.workload.id;
    const { request } = await call('preview', { ...draft.request, sweeps: [{ workload, axes: {} }] });
    return { workload, values: axisValuesIn(request, workload) };
  });

  const values: AxisValues = $derived({
    ...defaults.value?.values,
    ...(preview.value && axisValuesIn(preview.value.request, draft.workload.id)),
    ...draft.axes,
  });
  const leftOut = $derived(preview.value?.leftOutByQuick ?? {});
  const formMistake = $derived(
    draft.deviceIds.length === 0 ? 'Choose at least one device.' : [...draft.refusals.values()].at(0),
  );
  const mistake = $derived(formMistake ?? preview.error);

  function run(): void {
    // A value still being typed counts.
    const focused = document.activeElement as HTMLElement | null;
    focused?.blur();
    if (formMistake) focused?.focus();
    else
      void startRun(
        () => draft.request,
        () => (draft.label = ''),
      );
  }

  receiveCommands({ run });
</script>

<div class="page">
  <header class="row">
    <div class="grow">
      <h1>New run</h1>
      <p class="muted">{draft.workload.question}</p>
    </div>
    <Select
      label="Workload"
      options={session.workloads.map(({ id, title }) => ({ id, label: title }))}
      value={draft.workload.id}
      onchange={(workload) => draft.change({ workload })}
    />
  </header>

  {#if !hasDevices}
    <NoDevices />
  {:else}
    <div class="columns">
      <div class="stack">
        {#if defaults.error || defaults.value?.workload === draft.workload.id}
          {#each ROLES as { role, title, hint } (draft.workload.id + role)}
            <AxisGroup
              {title}
              {hint}
              axes={draft.workload.axes.filter((axis) => axis.role === role)}
              {values}
              {leftOut}
            />
          {/each}
        {/if}
      </div>
      <div class="stack"><RunOptions {leftOut} /></div>
    </div>
    <footer class="row">
      <p class="grow" data-tone={mistake && 'bad'} aria-live="polite">
        {#if mistake}
          {mistake}
        {:else if preview.value}
          <RunEstimate preview={preview.value} />
          {#if preview.value.request.sweeps.length > 1}
            <span class="muted">· only the combinations that answer its question</span>
          {/if}
          {#if activity.progress.size > 0}<span class="muted">· starts after the run in hand</span>{/if}
          {#if preview.value.unusedAxes.length > 0}
            <span data-tone="warn">· No case uses what you chose for {listOf(preview.value.unusedAxes)}.</span>
          {/if}
        {/if}
      </p>
      {#if Object.keys(draft.axes).length > 0}
        <button class="button quiet" onclick={() => draft.setAxes({})}>Reset to defaults</button>
      {/if}
      <button class="button primary large" disabled={Boolean(mistake)} onclick={run}>
        <Play size={16} fill="currentColor" />Run
      </button>
    </footer>
  {/if}
</div>

<style>
  .page {
    padding-bottom: 0;
  }

  .columns {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr) clamp(240px, 23vw, 340px);
    align-items: start;
    gap: 12px;
  }

  footer {
    position: sticky;
    bottom: 0;
    margin: 0 -28px;
    padding: 10px 28px;
    border-top: 1px solid var(--line);
    background: var(--surface);
  }

  .large {
    min-width: 120px;
  }
</style>
