<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { formatSeconds, plural } from '../../../app/model/format.ts';
  import { COMMAND_KINDS, MAX_TRACED_COMMANDS, spanOf, type Timeline } from '../../../app/model/results/timeline.ts';
  import { saveFile } from '../../state/actions.ts';
  import { call } from '../../state/bridge.ts';
  import Callout from '../../ui/Callout.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import { kindColours } from '../timeline/colours.ts';
  import CommandDetails from '../timeline/CommandDetails.svelte';
  import TimelineChart from '../timeline/TimelineChart.svelte';

  let { runId, index, timeline }: { runId: string; index: number; timeline: Timeline } = $props();

  const ZOOMS = ['1', '4', '16', '64'].map((value) => ({ value, label: `${value}×` }));

  const { commands } = $derived(timeline);
  const colourOf = $derived(kindColours());
  const kinds = $derived([...new Set(commands.map(({ kind }) => kind))]);
  const hasQueueTimes = $derived(commands.some(({ queued }) => queued !== null));
  let zoom = $state('1');
  let picked = $derived(
    Math.max(
      0,
      commands.findIndex(({ lane }) => lane !== 'host'),
    ),
  );
</script>

<div class="row">
  <p class="grow muted">
    {timeline.isPartial
      ? `The first ${MAX_TRACED_COMMANDS} commands of a sample`
      : `One sample of ${plural(commands.length, 'command')}`},
    {formatSeconds(spanOf(timeline) / 1e9)} in all. It ran apart from the timed ones, since events slow short commands.
  </p>
  <Segmented label="Zoom" options={ZOOMS} value={zoom} onchange={(value) => (zoom = value)} />
  <button class="button" onclick={() => saveFile(() => call('saveTrace', { run: runId, index }))}>
    <Download size={15} /> Export Chrome trace
  </button>
</div>
{#if timeline.isFirstRun}
  <Callout
    text="Its commands are long, so this is the run that was checked. It may include the driver's last compiling."
  />
{/if}

<ul class="legend muted" aria-label="Legend">
  {#each kinds as kind (kind)}<li><i style:background={colourOf(kind)}></i>{COMMAND_KINDS[kind]}</li>{/each}
  {#if hasQueueTimes}
    <li><i class="queued"></i>Queued on the host</li>
    <li><i class="submitted"></i>Submitted to the device</li>
  {/if}
</ul>
<TimelineChart {timeline} zoom={Number(zoom)} bind:picked />
<CommandDetails command={commands[picked]} number={picked + 1} />

<style>
  .queued {
    height: 1px;
  }

  .submitted {
    height: 4px;
    opacity: 0.5;
  }
</style>
