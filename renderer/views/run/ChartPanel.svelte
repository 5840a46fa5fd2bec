<script lang="ts">
  import ImageDown from '@lucide/svelte/icons/image-down';
  import type { Snippet } from 'svelte';
  import { chartCaution } from '../../../app/analysis/findings/warnings.ts';
  import type { ChartChoice } from '../../../app/model/chart.ts';
  import { deviceLabel } from '../../../app/model/devices/device.ts';
  import { formatParams } from '../../../app/model/format.ts';
  import { isTimed, type Result } from '../../../app/model/results/result.ts';
  import type { Run } from '../../../app/model/results/run.ts';
  import { varyingAxes } from '../../../app/model/workloads/axes.ts';
  import type { WorkloadInfo } from '../../../app/model/workloads/workload.ts';
  import { pagingOf } from '../../../app/present/charts/any-chart.ts';
  import { buildChart, chartOptions } from '../../../app/present/charts/chart.ts';
  import Chart from '../../charts/Chart.svelte';
  import { savePng } from '../../charts/save-png.ts';
  import { call } from '../../state/bridge.ts';
  import { Query } from '../../state/query.svelte.ts';
  import IconButton from '../../ui/IconButton.svelte';
  import Pager from '../../ui/Pager.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import Select from '../../ui/Select.svelte';
  import { fitChoice } from './chart-choice.ts';

  interface Props {
    run: Run;
    workload: WorkloadInfo;
    results: Result[];
    onopen: (index: number) => void;
    children: Snippet;
  }
  let { run, workload, results, onopen, children }: Props = $props();

  const KIND_NAMES = { bars: 'Bars', lines: 'Lines', heatmap: 'Heat map', spread: 'Spread' };

  let picked = $state<Partial<ChartChoice>>({});
  let page = $state(0);

  const options = $derived(chartOptions(workload, results));
  const choice = $derived(fitChoice(picked, options, workload, results));
  const wantsSamples = $derived(choice.kind === 'spread');
  const samples = new Query(() => (wantsSamples ? call('samples', run.id) : undefined));
  const data = $derived(buildChart(workload, results, choice, samples.value));
  const caution = $derived(chartCaution(data));
  const paging = $derived(pagingOf(data));
  const isEmpty = $derived(data.series.length === 0);

  function pick(change: Partial<ChartChoice>): void {
    picked = { ...picked, ...change };
    page = 0;
  }

  function save(): void {
    const timed = results.filter(isTimed);
    const varying = varyingAxes(workload.axes, timed);
    const fixed = workload.axes.filter((axis) => !varying.includes(axis)).map(({ id }) => id);
    const devices = new Set(timed.map(({ device }) => deviceLabel(device, run.devices)));
    const subtitle = [...devices, formatParams(timed[0].params, fixed), caution].filter(Boolean).join(' · ');
    void savePng(data, `weir-${run.id}-${choice.kind}`, { title: data.title, subtitle }, page);
  }
</script>

<section class="card" aria-label="Chart">
  <div class="row wrap controls">
    <Segmented
      label="Kind of chart"
      options={options.kinds.map((value) => ({ value, label: KIND_NAMES[value] }))}
      value={choice.kind}
      onchange={(kind) => pick({ kind })}
    />
    <div class="row wrap choices">
      <Select label="X axis" options={options.dimensions} value={choice.x} onchange={(x) => pick({ x })} />
      <Select
        label={choice.kind === 'heatmap' ? 'Rows' : 'Series'}
        options={[{ id: '', label: 'None' }, ...options.dimensions.filter(({ id }) => id !== choice.x)]}
        value={choice.series ?? ''}
        onchange={(series) => pick({ series: series || null })}
      />
      <Select label="Metric" options={options.metrics} value={choice.metric} onchange={(metric) => pick({ metric })} />
    </div>
    <IconButton label="Save chart as PNG" icon={ImageDown} disabled={isEmpty} onclick={save} />
  </div>
  {@render children()}
  <div class="plot">
    {#if !isEmpty}
      <Chart
        chart={data}
        {page}
        description="{KIND_NAMES[choice.kind]}: {data.valueTitle}, by {data.categoryTitle}. The table has the figures."
        onpick={onopen}
      />
      {#if caution}<div class="caution small" data-tone="warn">{caution}</div>{/if}
    {:else}
      <p class="muted">No timed case has these values.</p>
    {/if}
  </div>
  <Pager noun={paging.noun} size={paging.size} total={paging.total} bind:page />
</section>

<style>
  .controls {
    position: relative;
    justify-content: space-between;
    padding: 12px 50px 0 18px;
  }

  .choices {
    gap: 8px 12px;
  }

  .controls > :global(.icon) {
    position: absolute;
    top: 12px;
    right: 10px;
  }

  .plot {
    padding: 8px 18px 12px 12px;
  }

  .caution {
    padding-left: 6px;
  }

  p {
    padding: 48px;
    text-align: center;
  }
</style>
