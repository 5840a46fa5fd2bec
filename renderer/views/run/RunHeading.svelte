<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Pin from '@lucide/svelte/icons/pin';
  import Play from '@lucide/svelte/icons/play';
  import RotateCw from '@lucide/svelte/icons/rotate-cw';
  import { formatInstant } from '../../../app/model/format.ts';
  import { hasEnded, type Run } from '../../../app/model/results/run.ts';
  import { devicesName, runTitle } from '../../../app/model/wording.ts';
  import type { WorkloadInfo } from '../../../app/model/workloads/workload.ts';
  import { resumeRun, runAgain } from '../../state/actions.ts';
  import { call } from '../../state/bridge.ts';
  import { draft } from '../../state/draft.svelte.ts';
  import { editor } from '../../state/editor/editor.svelte.ts';
  import { navigation } from '../../state/navigation.svelte.ts';
  import { historyQuery } from '../../state/query.svelte.ts';
  import { session } from '../../state/session.svelte.ts';
  import IconButton from '../../ui/IconButton.svelte';
  import type { MenuItem } from '../../ui/menu-item.ts';
  import MenuButton from '../../ui/MenuButton.svelte';
  import RunState from '../../ui/RunState.svelte';
  import AnnotateDialog from '../history/AnnotateDialog.svelte';
  import ExportMenu from '../history/ExportMenu.svelte';
  import { runMenu } from '../history/run-menu.ts';

  let { run, workload }: { run: Run; workload: WorkloadInfo } = $props();

  let isAnnotating = $state(false);
  const baseline = historyQuery(() => call('baseline'));
  const isBaseline = $derived(baseline.value === run.id);
  const devices = $derived(devicesName(run.devices));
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
    ...runMenu(run, isBaseline),
  ]);
</script>

<header class="row">
  <div class="grow">
    <div class="row title">
      <h1 class="clip">{runTitle(run)}</h1>
      <IconButton label="Edit label and notes" icon={Pencil} size={14} onclick={() => (isAnnotating = true)} />
      {#if run.races}<span class="badge">Tuning</span>{/if}
      {#if isBaseline}<span class="badge accent"><Pin size={11} />Baseline</span>{/if}
      {#if run.state !== 'running'}<RunState state={run.state} />{/if}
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
