<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import SlidersHorizontal from '@lucide/svelte/icons/sliders-horizontal';
  import { valueName } from '../../../app/analysis/compare/names.ts';
  import type { RunRequest } from '../../../app/model/results/run.ts';
  import { listOf } from '../../../app/model/wording.ts';
  import type { WorkloadInfo } from '../../../app/model/workloads/workload.ts';
  import { startRun } from '../../state/actions.ts';
  import { call } from '../../state/bridge.ts';
  import { draft } from '../../state/draft.svelte.ts';
  import { navigation } from '../../state/navigation.svelte.ts';
  import { toasts } from '../../state/toasts.svelte.ts';
  import IconButton from '../../ui/IconButton.svelte';

  let { workload }: { workload: WorkloadInfo } = $props();

  function quickRun(): void {
    let leftOut: string[] = [];
    const plan = async (): Promise<RunRequest> => {
      const request = { sweeps: [await call('questionSweep', workload.id)], devices: [], quick: true };
      const { leftOutByQuick } = await call('preview', request);
      leftOut = workload.axes.flatMap((axis) => (leftOutByQuick[axis.id] ?? []).map((value) => valueName(axis, value)));
      return request;
    };
    void startRun(plan, () => {
      const action = { label: 'Choose variants', perform: setUp };
      if (leftOut.length > 0) toasts.show({ text: `This quick run leaves out ${listOf(leftOut)}.`, action });
    });
  }

  function setUp(): void {
    draft.change({ workload: workload.id });
    navigation.go({ name: 'setup' });
  }
</script>

<li>
  <button class="stack list-item flush ask" title={workload.description} onclick={quickRun}>
    <span class="question">
      <!-- No line breaks inside "3-D". -->
      {#each workload.question.split(/(\S+-\S+)/) as part, at (at)}<span class={{ whole: at % 2 }}>{part}</span>{/each}
    </span>
    <span class="row muted small name">
      <Play size={9} fill="currentColor" /><span class="visually-hidden">Quick run of</span>
      {workload.title}
    </span>
  </button>
  <IconButton
    label="Choose variants of {workload.title}"
    title="Choose variants"
    icon={SlidersHorizontal}
    size={14}
    onclick={setUp}
  />
</li>

<style>
  li {
    position: relative;
    display: flex;
    flex: 1;
    border-top: 1px solid var(--line);
  }

  .ask {
    justify-content: center;
    gap: 2px;
    padding: 9px 44px 9px 16px;
  }

  .ask:hover .name {
    color: var(--accent);
  }

  .question {
    font-weight: 540;
    line-height: 1.35;
    text-wrap: balance;
  }

  .whole {
    white-space: nowrap;
  }

  .name {
    gap: 5px;
  }

  li > :global(.icon) {
    position: absolute;
    top: 50%;
    right: 7px;
    translate: 0 -50%;
  }
</style>
