<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import { onDestroy, untrack } from 'svelte';
  import { sortAxisValues } from '../../../app/analysis/compare/dimensions.ts';
  import { messageOf } from '../../../app/model/errors.ts';
  import { formatAxisValue, fileNameOf } from '../../../app/model/format.ts';
  import { listOf } from '../../../app/model/wording.ts';
  import { parseAxisValue } from '../../../app/model/workloads/axes.ts';
  import { readValueList, type Reading } from '../../../app/model/workloads/value-lists.ts';
  import type { Axis, AxisValue, AxisValues } from '../../../app/model/workloads/workload.ts';
  import { call } from '../../state/bridge.ts';
  import { draft } from '../../state/draft.svelte.ts';
  import { attempt } from '../../state/toasts.svelte.ts';
  import IconButton from '../../ui/IconButton.svelte';
  import { layoutsAmong } from '../../../app/model/workloads/layouts.ts';
  import LayoutDiagrams from '../layouts/LayoutDiagrams.svelte';

  /** `values` holds what is chosen on every axis, and `leftOut` the defaults that Quick drops. */
  let { axis, values, leftOut }: { axis: Axis; values: AxisValues; leftOut: AxisValues } = $props();

  const id = $props.id();
  let box = $state<HTMLElement>();
  let typed = $state('');
  /** A value that is not among the choices keeps its chip after it is switched off. */
  let seen = $state.raw<AxisValue[]>([]);

  /** The part of the typed text that may be one number or a list. */
  let unclear = $state.raw<Reading>();

  const dropped = $derived(axis.id in draft.axes ? [] : (leftOut[axis.id] ?? []));
  const mistake = $derived(draft.refusals.get(axis.id) ?? '');
  const chosen = $derived(values[axis.id] ?? []);
  const offered = $derived(
    axis.kind === 'integer' || axis.kind === 'number'
      ? sortAxisValues(axis, [...axis.choices, ...seen, ...chosen, ...dropped])
      : [...new Set([...axis.choices, ...seen, ...chosen, ...dropped])],
  );
  const layouts = $derived(layoutsAmong(axis, offered));
  const unmet = $derived(
    Object.entries(axis.only ?? {})
      .filter(([other, wanted]) => values[other] && !values[other].some((value) => wanted.includes(value)))
      .map(([other, wanted]) => `${other} is ${listOf(wanted.map(String), 'or')}`),
  );

  $effect(() => {
    seen = sortAxisValues(axis, [...untrack(() => seen), ...chosen]);
  });

  onDestroy(() => draft.refusals.delete(axis.id));

  function toggle(value: AxisValue, isOn: boolean): void {
    const next = offered.filter((each) => (each === value ? isOn : chosen.includes(each)));
    draft.setAxis(axis.id, next);
  }

  const reset = (): void => draft.setAxis(axis.id, undefined);

  const add = (added: AxisValue[]): void => draft.setAxis(axis.id, sortAxisValues(axis, [...chosen, ...added]));

  async function addFile(): Promise<void> {
    const path = await call('chooseFile', `Choose a file for ${axis.label}`);
    if (path) add([path]);
  }

  function addTyped(): void {
    unclear = undefined;
    try {
      const readings = readValueList(typed, axis);
      unclear = readings.find(({ single }) => single);
      if (unclear) return void draft.refusals.set(axis.id, `Is ${unclear.text} one value or several?`);
      const added = readings.flatMap((reading) => reading.values).map((text) => parseAxisValue(axis, text));
      if (added.length > 0) add(added);
      typed = '';
      draft.refusals.delete(axis.id);
    } catch (error) {
      draft.refusals.set(axis.id, messageOf(error));
    }
  }

  function answer(meant: string): void {
    const parts = readValueList(typed, axis).map(({ text }) => (text === unclear?.text ? meant : text));
    typed = parts.join(', ');
    addTyped();
    box?.focus();
  }
</script>

<div class="axis" role="group" aria-labelledby="{id}-name">
  <div>
    <strong id="{id}-name">{axis.label}{axis.unit ? ` (${axis.unit})` : ''}</strong>
    {#if axis.id.toLowerCase() !== axis.label.toLowerCase()}<code class="muted">{axis.id}</code>{/if}
  </div>
  <div>
    <div class="row wrap chips">
      {#each offered as value (value)}
        <label
          class={['toggle chip', { idle: unmet.length > 0 }]}
          title={axis.kind === 'file' ? String(value) : undefined}
        >
          <input type="checkbox" bind:checked={() => chosen.includes(value), (isOn) => toggle(value, isOn)} />
          {axis.kind === 'file' ? fileNameOf(String(value)) : formatAxisValue(value)}
        </label>
      {/each}
      {#if axis.kind === 'file'}
        <button class="button other" onclick={() => attempt(addFile)}><FolderOpen size={14} />Choose file…</button>
      {:else if axis.kind !== 'choice'}
        <input
          class="other"
          aria-label="Add values of {axis.label}"
          aria-invalid={mistake !== ''}
          placeholder="Add…"
          title="Separate values with commas, then press Enter"
          bind:this={box}
          bind:value={typed}
          oninput={() => draft.refusals.delete(axis.id)}
          onblur={addTyped}
          onkeydown={({ key }) => key === 'Enter' && addTyped()}
        />
      {/if}
    </div>
    {#if mistake}
      <p class="row wrap small">
        <span data-tone={unclear ? 'warn' : 'bad'} role="alert">{mistake}</span>
        {#if unclear?.single}
          {const single = $derived(unclear.single)}
          {const several = $derived(unclear.values)}
          <button class="link" onclick={() => answer(single)}>One: {single}</button>
          <button class="link" onclick={() => answer(several.join(', '))}>Several: {listOf(several)}</button>
        {/if}
      </p>
    {:else}
      <p class="small muted">{unmet.length > 0 ? `Applies only where ${listOf(unmet)}.` : axis.description}</p>
    {/if}
    {#if dropped.length > 0}
      <p class="small">
        <span data-tone="warn">Quick leaves out {listOf(dropped.map(formatAxisValue))}.</span>
        <button class="link" onclick={() => add(dropped)}>
          Keep {dropped.length > 1 ? 'them' : 'it'}
        </button>
      </p>
    {/if}
  </div>
  {#if axis.id in draft.axes}
    <IconButton label="Reset {axis.label}" title="Back to the default" icon={RotateCcw} size={14} onclick={reset} />
  {/if}
  {#if layouts.length > 0}
    <div class="diagrams"><LayoutDiagrams {layouts} chosen={layoutsAmong(axis, chosen)} /></div>
  {/if}
</div>

<style>
  .axis {
    display: grid;
    grid-template-columns: clamp(104px, 10vw, 160px) minmax(0, 1fr) 32px;
    gap: 10px;
    padding: 10px 10px 9px 18px;
    border-top: 1px solid var(--line);
  }

  strong {
    display: block;
    padding-top: 4px;
    font-weight: 560;
    line-height: 1.35;
    overflow-wrap: anywhere;
  }

  .chips {
    gap: 5px;
    margin-bottom: 4px;
  }

  .chip {
    min-width: 34px;
    padding: 3px 10px;
    border: 1px solid var(--line-strong);
    border-radius: 7px;
    outline-offset: 2px;
    text-align: center;
    overflow-wrap: anywhere;

    &:hover {
      background: var(--hover);
    }

    &:has(:checked) {
      border-color: var(--accent);
      background: var(--accent);
      color: var(--on-accent);
    }

    &.idle:has(:checked) {
      border-color: var(--muted);
      background: var(--hover);
      color: var(--text);
    }
  }

  input.other {
    width: 84px;
  }

  .other {
    height: 28px;
    border-style: dashed;
  }

  .diagrams {
    grid-column: 1 / -1;
    padding-right: 8px;
  }
</style>
