<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Pin from '@lucide/svelte/icons/pin';
  import { hostInId } from '../../../app/model/devices/remote.ts';
  import { plural } from '../../../app/model/format.ts';
  import { UNDO_DAYS } from '../../../app/model/results/history.ts';
  import type { RunSummary } from '../../../app/model/results/run.ts';
  import { runTitle } from '../../../app/model/wording.ts';
  import { formatStart } from '../../../app/present/history.ts';
  import { restoreRuns, runAgain } from '../../state/actions.ts';
  import { navigation } from '../../state/navigation.svelte.ts';
  import type { MenuItem } from '../../ui/menu-item.ts';
  import MenuButton from '../../ui/MenuButton.svelte';
  import RunOutcome from '../../ui/RunOutcome.svelte';
  import { runMenu } from './run-menu.ts';

  interface Props {
    run: RunSummary;
    distinction?: string;
    baselineId: string | null | undefined;
    isSelected: boolean;
    onselect: (isSelected: boolean) => void;
    onannotate: () => void;
  }
  let { run, distinction, baselineId, isSelected, onselect, onannotate }: Props = $props();

  const title = $derived(runTitle(run));
  const devices = $derived(run.devices.map(({ label }) => label).join(', '));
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

  const details = $derived(
    [distinction, run.label && run.workloadTitles.length === 1 && run.workloadTitles[0], run.notes]
      .filter(Boolean)
      .join(' · '),
  );

  function timeLeft(deletedAt: string): string {
    const days = Math.ceil(UNDO_DAYS - (Date.now() - Date.parse(deletedAt)) / 86_400_000);
    return days > 0 ? `${plural(days, 'day')} left` : 'Erased at the next delete';
  }

  function open(event: MouseEvent): void {
    if (!run.deletedAt && !(event.target as Element).closest('.control')) navigation.go({ name: 'run', runId: run.id });
  }
</script>

<tr class={{ clickable: !run.deletedAt, isSelected }} onclick={open}>
  <td class="control">
    <input type="checkbox" aria-label="Select {title}" bind:checked={() => isSelected, onselect} />
  </td>
  <td class="elastic">
    <div class="row">
      {#if run.deletedAt}<strong class="clip">{title}</strong>{:else}<button class="clip">
          <strong>{title}</strong>
        </button>{/if}
      {#if run.isBaseline}<span class="badge accent"><Pin size={11} />Baseline</span>{/if}
    </div>
    <div class="muted small clip" title={details}>
      <code>{run.id}</code>
      {#if details}· {details}{/if}
    </div>
  </td>
  <td class="elastic">
    <div class="clip" title={devices}>{devices}</div>
    <div class="muted small clip">
      {[...new Set([...run.devices.map(({ driver }) => driver), ...places])].join(' · ')}
    </div>
  </td>
  <td><RunOutcome {run} /></td>
  <td class="muted clip">
    {formatStart(run)}{#if run.deletedAt}<div class="small">{timeLeft(run.deletedAt)}</div>{/if}
  </td>
  <td class="control">
    {#if run.deletedAt}
      <button class="button" aria-label="Restore {title}" onclick={() => restoreRuns([run.id])}>Restore</button>
    {:else}
      <MenuButton label="Actions for {title}" class="quiet icon" items={actions}><Ellipsis size={16} /></MenuButton>
    {/if}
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
    width: 25%;
    max-width: 0;

    &:nth-child(2) {
      width: 40%;
    }
  }
</style>
