<script lang="ts">
  import { hasWarning, WarningList } from '../../../app/analysis/findings/warnings.ts';
  import { deviceLabel } from '../../../app/model/devices/device.ts';
  import { formatParams, formatSeconds } from '../../../app/model/format.ts';
  import type { ComparedCase, ComparisonRow } from '../../../app/model/results/comparison.ts';
  import { formatRatio } from '../../../app/model/wording.ts';
  import Pager from '../../ui/Pager.svelte';
  import ParamChips from '../../ui/ParamChips.svelte';
  import SortableHead from '../../ui/SortableHead.svelte';
  import { Sorting, type Column } from '../../ui/sorting.svelte.ts';
  import WarningRow from '../../ui/WarningRow.svelte';
  import SpeedupMark from './SpeedupMark.svelte';
  import VerdictBadge from './VerdictBadge.svelte';

  let { rows }: { rows: ComparisonRow[] } = $props();

  const PAGE_SIZE = 50;
  const sorting = new Sorting<ComparisonRow>();
  let page = $state(0);

  const differs = (valueOf: (row: ComparisonRow) => unknown): boolean =>
    new Set(rows.map(valueOf).filter((value) => value !== undefined)).size > 1;
  const axes = $derived([...new Set(rows.flatMap(({ params }) => Object.keys(params)))]);
  const varying = $derived(axes.filter((id) => differs(({ params }) => params[id])));
  const shared = $derived(Object.assign({}, ...rows.map(({ params }) => params)) as ComparisonRow['params']);
  /** What tells rows apart besides their parameters. */
  const scopes = $derived(
    [
      (row: ComparisonRow) => row.workload,
      (row: ComparisonRow) => deviceLabel(row.candidate.device),
      (row: ComparisonRow) => row.candidate.runId,
    ].filter(differs),
  );
  /** How far from 1× the marks reach, as a logarithm. */
  const reach = $derived(
    rows.reduce((most, { speedup }) => Math.max(most, Math.abs(Math.log(speedup)) * 1.25), Math.LN2),
  );

  const columns: Column<ComparisonRow>[] = [
    { id: 'case', label: 'Case', keyOf: ({ params }) => formatParams(params) },
    { id: 'baseline', label: 'Baseline', isNumber: true, keyOf: ({ baseline }) => baseline.seconds?.median },
    { id: 'candidate', label: 'Candidate', isNumber: true, keyOf: ({ candidate }) => candidate.seconds?.median },
    { id: 'speedup', label: 'Speed-up', isNumber: true, startsDescending: true, keyOf: ({ speedup }) => speedup },
    { id: 'interval', label: '95 % interval', keyOf: ({ interval }) => interval?.[0] },
    { id: 'verdict', label: 'Verdict', keyOf: ({ verdict }) => verdict },
  ];
  const onPage = $derived(sorting.apply(rows, columns).slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE));
  const warnings = $derived(new WarningList(onPage));
</script>

{#snippet timeCell(side: ComparedCase)}
  <td class="number">
    {#if hasWarning(side)}<span class="badge warn">{warnings.markOf(side)}</span>{/if}
    {side.seconds ? formatSeconds(side.seconds.median) : '–'}
  </td>
{/snippet}

<div class="shared"><ParamChips params={shared} axes={axes.filter((id) => !varying.includes(id))} /></div>
<div class="table-scroll">
  <table aria-label="Matched cases">
    <SortableHead {columns} {sorting} />
    <tbody>
      {#each onPage as row (row)}
        <tr>
          <td>
            <span class="row wrap">
              <ParamChips params={row.params} axes={varying} />
              {#if scopes.length > 0 || varying.length === 0}<span class="muted small">
                  {scopes.map((scope) => scope(row)).join(' · ') || row.workload}
                </span>{/if}
            </span>
          </td>
          {@render timeCell(row.baseline)}
          {@render timeCell(row.candidate)}
          <td class="number speedup">{formatRatio(row.speedup)}</td>
          <td class="interval">
            <span class="row">
              <SpeedupMark judgement={row} {reach} />
              <span class="muted small">{row.interval?.map(formatRatio).join(' to ') ?? 'too few rounds'}</span>
            </span>
          </td>
          <td><VerdictBadge verdict={row.verdict} isWarned={hasWarning(row)} /></td>
        </tr>
        <WarningRow lines={warnings.linesFirstAt(row)} span={columns.length} />
      {/each}
    </tbody>
  </table>
</div>
<Pager noun="cases" size={PAGE_SIZE} total={rows.length} bind:page />

<style>
  .shared {
    padding: 0 18px 4px;
  }

  .speedup {
    font-weight: 600;
  }

  .interval {
    width: 1px;
    padding-block: 0;
    white-space: nowrap;
  }
</style>
