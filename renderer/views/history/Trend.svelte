<script lang="ts">
  import ImageDown from '@lucide/svelte/icons/image-down';
  import { deviceLabel } from '../../../app/model/devices/device.ts';
  import { formatParams, plural } from '../../../app/model/format.ts';
  import { metricsOf } from '../../../app/model/results/metrics.ts';
  import { TIME_METRIC, type Result } from '../../../app/model/results/result.ts';
  import type { WorkloadInfo } from '../../../app/model/workloads/workload.ts';
  import { trendTable } from '../../../app/present/trend.ts';
  import Chart from '../../charts/Chart.svelte';
  import { savePng } from '../../charts/save-png.ts';
  import { call } from '../../state/bridge.ts';
  import { navigation } from '../../state/navigation.svelte.ts';
  import { Query } from '../../state/query.svelte.ts';
  import Callout from '../../ui/Callout.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import Select from '../../ui/Select.svelte';
  import Table from '../../ui/Table.svelte';

  let { workload, result, runId }: { workload: WorkloadInfo; result: Result; runId: string } = $props();

  let metricId = $state(TIME_METRIC.id);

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
  const metric = $derived(metrics.find(({ id }) => id === metricId) ?? TIME_METRIC);
  const chart = $derived({ kind: 'trend' as const, points, metric });
  const table = $derived(trendTable(points, metric));

  const openPoint = (at: number): void => navigation.go({ name: 'run', runId: points[at].runId });

  function save(): void {
    const device = deviceLabel({ ...result.device, driver: points.at(-1)?.driver });
    const subject = [device, workload.title, formatParams(result.params)].join(' · ');
    void savePng({ ...chart, subject }, `weir-${runId}-trend`);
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
  <Chart {chart} description="{metric.label} over time. The table has the figures." onpick={openPoint} />
  <Table {table} label="Trend" noun="run" onopen={openPoint} />
{/if}
