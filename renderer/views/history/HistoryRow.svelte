<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Pin from '@lucide/svelte/icons/pin';
  import { hostInId } from '../../../app/model/devices/remote.ts';
  import { formatInstant } from '../../../app/model/format.ts';
  import type { RunSummary } from '../../../app/model/results/run.ts';
  import { runTitle } from '../../../app/model/wording.ts';
  import { runAgain } from '../../state/actions.ts';
  import { navigation } from '../../state/navigation.svelte.ts';
  import type { MenuItem } from '../../ui/menu-item.ts';
  import MenuButton from '../../ui/MenuButton.svelte';
  import RunOutcome from '../../ui/RunOutcome.svelte';
  import { runMenu } from './run-menu.ts';

  interface Props {
    run: RunSummary;
    baselineId: string | null | undefined;
    isSelected: boolean;
    onselect: (isSelected: boolean) => void;
    onannotate: () => void;
  }
  let { run, baselineId, isSelected, onselect, onannotate }: Props = $props();

  const title = $derived(runTitle(run));
  const devices = $derived(run.devices.map(({ name }) => name).join(', '));
  const actions: MenuItem[] = $derived([
    { label: 'Run again', perform: () => runAgain(run.id) },
    {
      label: 'Compare with baseline',
      disabled: !baselineId || run.isBaseline,
      perform: () => baselineId && navigation.go({ name: 'compare', runIds: [baselineId, run.id] }),
    },
    { label: 'Edit label and notes…', startsGroup: true, perform: onannotate },
    ...runMenu(run, run.isBaseline),
  ]);
  const places = $derived(run.devices.map(({ id }) => hostInId(id) ?? run.host));

  function open(event: MouseEvent): void {
    if (!(event.target as Element).closest('.control')) navigation.go({ name: 'run', runId: run.id });
  }
</script>

<tr class={['clickable', { isSelected }]} onclick={open}>
  <td class="control">
    <input type="checkbox" aria-label="Select {title}" bind:checked={() => isSelected, onselect} />
  </td>
  <td class="elastic">
    <div class="row">
      <button class="clip"><strong>{title}</strong></button>
      {#if run.isBaseline}<span class="badge accent"><Pin size={11} />Baseline</span>{/if}
    </div>
    <div class="muted small clip" title={run.notes}>
      <code>{run.id}</code>
      {#if run.label}· {run.workloads.join(', ')}{/if}
      {#if run.notes}· {run.notes}{/if}
    </div>
  </td>
  <td class="elastic">
    <div class="clip" title={devices}>{devices}</div>
    <div class="muted small clip">
      {[...new Set([...run.devices.map(({ driver }) => driver), ...places])].join(' · ')}
    </div>
  </td>
  <td><RunOutcome {run} /></td>
  <td class="muted clip">{formatInstant(run.startedAt)}</td>
  <td class="control">
    <MenuButton label="Actions for {title}" class="quiet icon" items={actions}><Ellipsis size={16} /></MenuButton>
  </td>
</tr>

<style>
  .isSelected,
  tr.isSelected.clickable:hover {
    background: var(--accent-soft);
  }

  .control {
    width: 1px;
    cursor: auto;

    &:last-child {
      padding: 0 10px 0 0;
    }
  }

  .elastic {
    width: 31%;
    max-width: 0;
  }
</style>
