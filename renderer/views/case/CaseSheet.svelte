<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import Lightbulb from '@lucide/svelte/icons/lightbulb';
  import { deviceLabel } from '../../../app/model/devices/device.ts';
  import type { Result } from '../../../app/model/results/result.ts';
  import type { Run } from '../../../app/model/results/run.ts';
  import { varyingAxes } from '../../../app/model/workloads/axes.ts';
  import type { WorkloadInfo } from '../../../app/model/workloads/workload.ts';
  import { caseSections } from '../../../app/present/case.ts';
  import { checkCell } from '../../../app/present/cells.ts';
  import { call } from '../../state/bridge.ts';
  import { receiveWhy } from '../../state/commands.svelte.ts';
  import { Explainer } from '../../state/explainer.svelte.ts';
  import { Query } from '../../state/query.svelte.ts';
  import Badge from '../../ui/Badge.svelte';
  import Callout from '../../ui/Callout.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import Modal from '../../ui/Modal.svelte';
  import ParamChips from '../../ui/ParamChips.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import Warnings from '../../ui/Warnings.svelte';
  import { CONTROL_KEY } from '../../ui/wording.ts';
  import Trend from '../history/Trend.svelte';
  import Blocks from '../sections/Blocks.svelte';
  import TimelineTab from './TimelineTab.svelte';
  import WhyTab from './WhyTab.svelte';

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

  const WHY = 'Why';

  let chosenTab = $state<string>();
  const explainer = new Explainer();
  const evidence = new Query(() => call('evidence', { run: run.id, index: result.index }));
  const timeline = $derived(evidence.value?.timeline);
  const sections = $derived(caseSections({ run, workload, result, evidence: evidence.value, form: 'interactive' }));
  const titles = $derived(sections.map(({ title }) => title));
  const hasWhy = $derived(result.seconds && (chosenTab === WHY || explainer.subject || evidence.value?.explanation));
  const tabs = $derived([
    titles[0],
    ...(hasWhy ? [WHY] : []),
    ...(timeline ? ['Timeline'] : []),
    ...titles.slice(1),
    'Trend',
  ]);
  const tab = $derived(
    tabs.find((each) => each === chosenTab) ?? sections.find(({ isAnswer }) => isAnswer)?.title ?? tabs[0],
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

  const askWhy = (): void => void (chosenTab = WHY);
  receiveWhy(askWhy);
</script>

<Modal variant="sheet" title="Case {result.index + 1} on {deviceLabel(result.device, run.devices)}" {onclose}>
  {#snippet tools()}
    {#each steps as { label, icon, to } (label)}
      <IconButton {label} {icon} disabled={to === undefined} onclick={() => onopen(to)} />
    {/each}
  {/snippet}

  <ParamChips params={result.params} {folded} />
  <div class="row">
    <Segmented
      label="Part of the case"
      options={tabs.map((value) => ({ value, label: value }))}
      value={tab}
      onchange={(value) => (chosenTab = value)}
    />
    <span class="grow"></span>
    <Badge cell={checkCell(result, run)} />
    {#if result.seconds}
      <button class="button" title="Find the lines that cost most ({CONTROL_KEY}Shift+Enter)" onclick={askWhy}>
        <Lightbulb size={15} />Why?
      </button>
    {/if}
  </div>
  <Warnings lines={result.warnings} />
  {#if evidence.error}<Callout tone="bad" text={evidence.error} />{/if}

  {#if timeline && tab === 'Timeline'}
    <TimelineTab runId={run.id} index={result.index} {timeline} />
  {:else if tab === WHY}
    <WhyTab {explainer} {run} {result} />
  {:else if tab === 'Trend'}
    <Trend {workload} {result} runId={run.id} />
  {:else}
    <Blocks blocks={sections[titles.indexOf(tab)].blocks} />
  {/if}
</Modal>
