<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Pin from '@lucide/svelte/icons/pin';
  import Play from '@lucide/svelte/icons/play';
  import RotateCw from '@lucide/svelte/icons/rotate-cw';
  import { deviceLabel } from '../../../app/model/devices/device.ts';
  import { formatInstant, plural } from '../../../app/model/format.ts';
  import { hasEnded, type Run } from '../../../app/model/results/run.ts';
  import { runTitle } from '../../../app/model/wording.ts';
  import type { WorkloadInfo } from '../../../app/model/workloads/workload.ts';
  import { deleteRuns, pinBaseline, resumeRun, runAgain } from '../../state/actions.ts';
  import { followBaseline } from '../../state/baseline.ts';
  import { editor } from '../../state/editor/editor.svelte.ts';
  import { navigation } from '../../state/navigation.svelte.ts';
  import { session } from '../../state/session.svelte.ts';
  import type { MenuItem } from '../../ui/menu-item.ts';
  import MenuButton from '../../ui/MenuButton.svelte';
  import AnnotateDialog from '../history/AnnotateDialog.svelte';
  import ExportMenu from '../history/ExportMenu.svelte';
  import { draft } from '../setup/draft.svelte.ts';

  let { run, workload }: { run: Run; workload: WorkloadInfo } = $props();

  let isAnnotating = $state(false);
  const baseline = followBaseline();
  const isBaseline = $derived(baseline.value === run.id);
  const devices = $derived(
    run.devices.length === 1 ? deviceLabel(run.devices[0]) : plural(run.devices.length, 'device'),
  );
  // A tuning and a Slurm run have panels of their own for it.
  const canResume = $derived(hasEnded(run) && run.state !== 'finished' && !run.races && !run.batch);

  function changeAndRun(): void {
    draft.adopt(run.request, workload.id);
    navigation.go({ name: 'setup' });
  }

  const more: MenuItem[] = $derived([
    session.workloads.some(({ id }) => id === workload.id)
      ? { label: 'Change and run…', perform: changeAndRun }
      : { label: 'Open in the editor', perform: () => editor.openRun(run.id) },
    { label: 'Show trends', perform: () => navigation.go({ name: 'trend', runId: run.id }) },
    {
      label: isBaseline ? 'Unpin baseline' : 'Pin as baseline',
      perform: () => pinBaseline(isBaseline ? null : run.id),
    },
    { label: 'Delete', startsGroup: true, disabled: !hasEnded(run), perform: () => deleteRuns([run.id]) },
  ]);
</script>

<header class="row">
  <div class="grow">
    <div class="row title">
      <h1 class="clip">{runTitle(run)}</h1>
      <button
        class="button quiet icon"
        aria-label="Edit label and notes"
        title="Edit label and notes"
        onclick={() => (isAnnotating = true)}
      >
        <Pencil size={14} />
      </button>
      {#if run.races}<span class="badge">Tuning</span>{/if}
      {#if isBaseline}<span class="badge accent"><Pin size={11} />Baseline</span>{/if}
      {#if run.state === 'submitted'}<span class="badge accent">With Slurm</span>{/if}
      {#if run.state === 'cancelled'}<span class="badge">Cancelled</span>{/if}
      {#if run.state === 'interrupted'}<span class="badge warn">Interrupted</span>{/if}
    </div>
    <p class="muted clip" title={devices}>
      {formatInstant(run.startedAt)} · <code>{run.id}</code> · {run.devices.length > 0 ? devices : 'no device yet'}
    </p>
  </div>
  {#if canResume}
    <button class="button primary" onclick={() => resumeRun(run.id)}><Play size={13} />Resume</button>
  {/if}
  {#if hasEnded(run)}
    <button class="button" onclick={() => runAgain(run.id)}><RotateCw size={14} />Run again</button>
    <button class="button" onclick={() => navigation.go({ name: 'compare', runIds: [run.id] })}>Compare</button>
  {/if}
  <ExportMenu runIds={[run.id]} />
  <MenuButton label="More actions" class="icon" items={more}><Ellipsis size={16} /></MenuButton>
</header>
{#if run.notes}<p class="prose notes">{run.notes}</p>{/if}
{#if isAnnotating}<AnnotateDialog {run} onclose={() => (isAnnotating = false)} />{/if}

<style>
  header {
    margin: -2px 0 2px;
  }

  .title {
    gap: 4px;
  }

  .notes {
    padding-left: 12px;
    border-left: 3px solid var(--line-strong);
  }
</style>
