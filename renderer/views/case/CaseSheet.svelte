<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import { deviceLabel } from '../../../app/model/devices/device.ts';
  import type { Result } from '../../../app/model/results/result.ts';
  import type { Run } from '../../../app/model/results/run.ts';
  import { varyingAxes } from '../../../app/model/workloads/axes.ts';
  import type { WorkloadInfo } from '../../../app/model/workloads/workload.ts';
  import { call } from '../../state/bridge.ts';
  import { Query } from '../../state/query.svelte.ts';
  import Callout from '../../ui/Callout.svelte';
  import CodeBlock from '../../ui/CodeBlock.svelte';
  import Modal from '../../ui/Modal.svelte';
  import ParamChips from '../../ui/ParamChips.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import StatusBadge from '../../ui/StatusBadge.svelte';
  import Warnings from '../../ui/Warnings.svelte';
  import Figures from '../figures/Figures.svelte';
  import Trend from '../history/Trend.svelte';
  import CaseRoofline from '../roofline/CaseRoofline.svelte';
  import CaseMeasurement from './CaseMeasurement.svelte';
  import CompilerTab from './CompilerTab.svelte';
  import TimelineTab from './TimelineTab.svelte';

  interface Props {
    run: Run;
    workload: WorkloadInfo;
    result: Result;
    /** The cases to step through, by index. */
    order: number[];
    onopen: (index: number) => void;
    onclose: () => void;
  }
  let { run, workload, result, order, onopen, onclose }: Props = $props();

  const TABS = [
    { value: 'result', label: 'Result' },
    { value: 'figures', label: 'Figures' },
    { value: 'timeline', label: 'Timeline' },
    { value: 'source', label: 'Source' },
    { value: 'compiler', label: 'Compiler' },
    { value: 'log', label: 'Build log' },
    { value: 'trend', label: 'Trend' },
  ];

  let chosenTab = $state<string>();
  const evidence = new Query(() => call('evidence', { run: run.id, index: result.index }));
  const figures = $derived(evidence.value?.figures ?? []);
  const lacking: Record<string, boolean> = $derived({
    figures: figures.length === 0,
    timeline: !evidence.value?.timeline,
    compiler: !evidence.value?.compiler,
  });
  const tabs = $derived(TABS.filter(({ value }) => !lacking[value]));
  const tab = $derived(
    tabs.find(({ value }) => value === chosenTab)?.value ?? (result.status === 'build-failed' ? 'log' : 'result'),
  );
  const folded = $derived.by(() => {
    const swept = varyingAxes(
      workload.axes,
      run.results.filter((each) => each.workload === workload.id),
    );
    return workload.axes.filter((axis) => axis.isAdvanced && !swept.includes(axis)).map(({ id }) => id);
  });
  const place = $derived(order.indexOf(result.index));
  const steps = $derived([
    { label: 'Previous case', icon: ChevronUp, to: order[place - 1] },
    { label: 'Next case', icon: ChevronDown, to: order[place + 1] },
  ]);
</script>

<Modal variant="sheet" title="Case {result.index + 1} on {deviceLabel(result.device, run.devices)}" {onclose}>
  {#snippet tools()}
    {#each steps as { label, icon: Icon, to } (label)}
      <button
        class="button quiet icon"
        aria-label={label}
        title={label}
        disabled={to === undefined}
        onclick={() => onopen(to)}
      >
        <Icon size={17} />
      </button>
    {/each}
  {/snippet}

  <ParamChips params={result.params} {folded} />
  <div class="row">
    <Segmented label="Part of the case" options={tabs} value={tab} onchange={(value) => (chosenTab = value)} />
    <span class="grow"></span>
    <StatusBadge {run} {result} />
  </div>
  <Warnings lines={result.warnings} />
  {#if evidence.error}<Callout tone="bad" text={evidence.error} />{/if}

  {#if tab === 'result'}
    <CaseMeasurement {run} {workload} {result} samples={evidence.value?.samples ?? []} />
    <CaseRoofline {run} {workload} {result} />
  {:else if tab === 'figures'}
    <Figures {figures} />
  {:else if evidence.value?.timeline && tab === 'timeline'}
    <TimelineTab runId={run.id} index={result.index} timeline={evidence.value.timeline} />
  {:else if evidence.value?.compiler && tab === 'compiler'}
    <CompilerTab report={evidence.value.compiler} />
  {:else if tab === 'trend'}
    <Trend {workload} {result} runId={run.id} />
  {:else if evidence.value && tab === 'source'}
    {#if evidence.value.source === null}
      <Callout text="This case ended before any source was made." />
    {:else}
      {#if result.buildOptions.length > 0}<p class="muted">
          Built with <code>{result.buildOptions.join(' ')}</code>
        </p>{/if}
      <CodeBlock label="source" language="opencl" text={evidence.value.source} />
    {/if}
  {:else if evidence.value}
    {#if evidence.value.buildLog.trim()}
      <CodeBlock label="build log" text={evidence.value.buildLog} />
    {:else}
      <Callout text="The build log is empty." />
    {/if}
    {#if evidence.value.output.trim()}
      <h3>What the kernel and the driver printed</h3>
      <CodeBlock label="output" text={evidence.value.output} />
    {/if}
  {/if}
</Modal>
