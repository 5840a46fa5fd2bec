<script lang="ts">
  import ImageDown from '@lucide/svelte/icons/image-down';
  import { WarningList } from '../../../app/analysis/findings/warnings.ts';
  import { deviceLabel } from '../../../app/model/devices/device.ts';
  import { formatInstant, formatMetric, formatParams, plural } from '../../../app/model/format.ts';
  import { metricsOf } from '../../../app/model/results/metrics.ts';
  import { estimateOf, type Result } from '../../../app/model/results/result.ts';
  import type { WorkloadInfo } from '../../../app/model/workloads/workload.ts';
  import { checkCell } from '../../../app/present/cells.ts';
  import Chart from '../../charts/Chart.svelte';
  import { savePng } from '../../charts/save-png.ts';
  import { call } from '../../state/bridge.ts';
  import { navigation } from '../../state/navigation.svelte.ts';
  import { Query } from '../../state/query.svelte.ts';
  import Badge from '../../ui/Badge.svelte';
  import Callout from '../../ui/Callout.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import Pager from '../../ui/Pager.svelte';
  import Select from '../../ui/Select.svelte';
  import WarningRow from '../../ui/WarningRow.svelte';

  let { workload, result, runId }: { workload: WorkloadInfo; result: Result; runId: string } = $props();

  const PAGE_SIZE = 20;
  let metricId = $state<string>();
  let page = $state(0);

  const trend = new Query(() =>
    call('trend', { workload: workload.id, deviceId: result.device.id, params: result.params }),
  );
  const points = $derived(trend.value ?? []);
  const metrics = $derived(
    metricsOf(
      workload,
      points.map((point) => point.result),
    ),
  );
  const metric = $derived(metrics.find(({ id }) => id === metricId) ?? metrics[0]);
  const chart = $derived({ kind: 'trend' as const, points, metric });
  const onPage = $derived(points.toReversed().slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE));
  const warnings = $derived(new WarningList(onPage.map((point) => point.result)));

  const openRun = (id: string): void => navigation.go({ name: 'run', runId: id });

  function save(): void {
    const subtitle = `${deviceLabel(result.device)} · ${formatParams(result.params)}`;
    void savePng(chart, `weir-${runId}-trend`, { title: `${workload.title}: ${metric.label} over time`, subtitle });
  }
</script>

{#if trend.error}
  <Callout tone="bad" text={trend.error} />
{:else if trend.value && points.length < 2}
  <Callout
    text="A trend needs this case in two runs or more. Run it again, and changes of driver and source are marked here."
  />
{:else if trend.value}
  <div class="row">
    <h2 class="grow">This case in {plural(points.length, 'run')}</h2>
    <Select label="Metric" options={metrics} value={metric.id} onchange={(id) => (metricId = id)} />
    <IconButton label="Save trend as PNG" icon={ImageDown} onclick={save} />
  </div>
  <Chart
    {chart}
    description="{metric.label} over time. The table has the figures."
    onpick={(at) => openRun(points[at].runId)}
  />
  <div class="card table-scroll">
    <table aria-label="Trend">
      <thead>
        <tr><th>Run</th><th>Started</th><th>Driver</th><th>Changed</th><th class="number">{metric.label}</th></tr>
      </thead>
      <tbody>
        {#each onPage as point (point)}
          {const estimate = $derived(estimateOf(point.result, metric))}
          {const mark = $derived(warnings.markOf(point.result))}
          <tr>
            <td class="clip">
              <button class="link" onclick={() => openRun(point.runId)}>{point.label || point.runId}</button>
            </td>
            <td class="muted clip">{formatInstant(point.startedAt)}</td>
            <td class="muted clip">{point.driver}</td>
            <td>
              {#if point.changes.length > 0}<span class="badge warn">{point.changes.join(', ')}</span>{/if}
            </td>
            <td class="number">
              {#if estimate}
                {#if mark}<span class="badge warn">{mark}</span>{/if}
                {formatMetric(estimate.value, metric)}
              {:else}
                <Badge cell={checkCell(point.result)} {mark} />
              {/if}
            </td>
          </tr>
          <WarningRow lines={warnings.linesFirstAt(point.result)} span={5} />
        {/each}
      </tbody>
    </table>
    <Pager noun="runs" size={PAGE_SIZE} total={points.length} bind:page />
  </div>
{/if}

<style>
  .clip {
    max-width: 220px;
  }
</style>
