<script lang="ts">
  import { checkOf } from '../../../app/analysis/findings/checking.ts';
  import { formatReading } from '../../../app/analysis/findings/readings.ts';
  import { cardTable, samplingFacts } from '../../../app/analysis/sampling.ts';
  import { formatBytes, formatNumber, formatSeconds, plural } from '../../../app/model/format.ts';
  import { metricsOf } from '../../../app/model/results/metrics.ts';
  import { estimateOf, isFailure, TIME_METRIC, type Result } from '../../../app/model/results/result.ts';
  import type { Run } from '../../../app/model/results/run.ts';
  import type { WorkloadInfo } from '../../../app/model/workloads/workload.ts';
  import Chart from '../../charts/Chart.svelte';
  import Callout from '../../ui/Callout.svelte';
  import Facts from '../../ui/Facts.svelte';
  import PlainTable from '../../ui/PlainTable.svelte';

  interface Props {
    run: Run;
    workload: WorkloadInfo;
    result: Result;
    samples: number[][];
  }
  let { run, workload, result, samples }: Props = $props();

  const STOPPED = {
    precision: 'The interval was tight',
    budget: 'The time budget was spent',
    unfinished: 'Sampling is unfinished',
  };

  const { seconds } = $derived(result);
  const card = $derived(seconds && cardTable(seconds));
</script>

{#if result.message}<Callout tone={isFailure(result.status) ? 'bad' : 'plain'} text={result.message} />{/if}

{#if seconds}
  <dl class="figures">
    {#each metricsOf(workload, [result]) as metric (metric.id)}
      {const estimate = $derived(estimateOf(result, metric))}
      {#if estimate}
        <div>
          <dt class="eyebrow">{metric.label}</dt>
          <dd class="value">{formatReading(estimate.value, metric)}</dd>
          {#if estimate.interval}
            <dd class="muted small">
              95 %: {estimate.interval.map(metric === TIME_METRIC ? formatSeconds : formatNumber).join(' to ')}
            </dd>
          {/if}
        </div>
      {/if}
    {/each}
  </dl>
  {#if result.fitsInCache}
    <Callout tone="warn" text="The working set may fit in cache, so this may not be the speed of memory." />
  {/if}
{/if}
{#each result.notes as note, position (position)}<Callout text={note} />{/each}

{#if seconds && samples.length > 0}
  <Chart
    chart={{ kind: 'samples', rounds: samples, median: seconds.median }}
    description="Every sample, in the order taken"
  />
{/if}

<Facts
  facts={[
    ['Its output', result.status === 'ok' && checkOf(result, run).predicate],
    [
      'Samples',
      seconds && `${seconds.sampleCount.toLocaleString('en-US')} in ${plural(seconds.rounds.length, 'round')}`,
    ],
    ['Best sample', seconds && formatSeconds(seconds.min)],
    ['Timed by', seconds && (seconds.clock === 'device' ? 'Device events' : 'The host clock')],
    ...(seconds ? samplingFacts(seconds) : []),
    ['Why sampling ended', seconds && STOPPED[seconds.stopped]],
    ['Bytes moved', result.bytes ? formatBytes(result.bytes) : null],
    ['Floating-point operations', result.flops ? formatNumber(result.flops) : null],
    ['Build time', result.buildSeconds ? formatSeconds(result.buildSeconds) : null],
  ]}
/>

{#if card}<div class="card"><PlainTable table={card} label="The card, round by round" /></div>{/if}

{#if result.launches.length > 0}
  <div class="card">
    <table aria-label="Launches">
      <thead><tr><th>Kernel</th><th>Global size</th><th>Work-group</th></tr></thead>
      <tbody>
        {#each result.launches as { kernel, global, local }, position (position)}
          <tr>
            <td><code>{kernel}</code></td>
            <td>{global.join(' × ')}</td>
            <td>{local?.join(' × ') ?? 'Chosen by the driver'}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
{/if}

<style>
  .figures {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(180px, 1fr));
    gap: 12px 20px;
    padding: 4px 0;
  }

  .value {
    font-size: 22px;
    font-weight: 650;
    letter-spacing: -0.02em;
  }
</style>
