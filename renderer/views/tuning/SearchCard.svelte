<script lang="ts">
  import { flagged } from '../../../app/analysis/findings/warnings.ts';
  import { costsOf, formatCost, readingOf } from '../../../app/analysis/ranking/objective.ts';
  import { formatParams, formatSeconds, formatUncertainty, plural } from '../../../app/model/format.ts';
  import { isFailure, statusSchema, type LaunchShape } from '../../../app/model/results/result.ts';
  import type { Run } from '../../../app/model/results/run.ts';
  import type { SearchOutcome } from '../../../app/model/results/tuning.ts';
  import CodeBlock from '../../ui/CodeBlock.svelte';
  import ParamChips from '../../ui/ParamChips.svelte';
  import StatusBadge from '../../ui/StatusBadge.svelte';
  import Warnings from '../../ui/Warnings.svelte';
  import Improvements from './Improvements.svelte';

  let { run, search }: { run: Run; search: SearchOutcome } = $props();

  const TIES_NAMED = 3;
  const ENDINGS = {
    exhausted: 'Every one was tried.',
    cases: 'The budget of cases is spent.',
    time: 'The budget of time is spent.',
    stuck: 'The search found nothing new that the conditions allow.',
  };

  const { winner, ties, tried, improvements } = $derived(search);
  const objective = $derived(run.request.tuning?.objective);
  const failed = $derived(
    statusSchema.options.filter(isFailure).reduce((total, status) => total + (search.counts[status] ?? 0), 0),
  );
  const space = $derived(
    `${search.size === null ? 'up to ' : ''}${plural(search.size ?? search.combinations, 'configuration')}`,
  );

  function launchLine({ kernel, global, local }: LaunchShape, _at: number, all: LaunchShape[]): string {
    const sizes = `global = {${global.join(', ')}}, local = ${local ? `{${local.join(', ')}}` : 'NULL'}`;
    return all.length > 1 ? `${kernel}: ${sizes}` : sizes;
  }
</script>

<div class="search">
  <div class="part">
    <p class="eyebrow">
      {winner && !winner.isProvisional ? 'Winner' : 'Best so far'}{search.title && `: ${search.title}`}
    </p>
    {#if winner}
      <p class="row wrap">
        <strong>{formatCost(readingOf(winner.result), objective)}</strong>
        {#if !winner.isProvisional}<span class="muted">
            {formatUncertainty(costsOf(winner.result, objective))}
          </span>{/if}
        {#if objective === 'energy'}<span class="muted">in {formatSeconds(winner.result.seconds.median)}</span>{/if}
        <StatusBadge {run} result={winner.result} />
      </p>
      <ParamChips params={winner.variant} />
      <Warnings lines={winner.result.warnings} />
    {:else}
      <p>No case has run correctly{search.searchEnded ? '' : ' yet'}.</p>
    {/if}
    <p class="muted small">
      Tried {tried.toLocaleString('en-US')} of {space}{failed > 0 ? `; ${failed} failed` : ''}.
      {search.searchEnded ? ENDINGS[search.searchEnded] : ''}
    </p>
    {#if ties.length > 0}
      <p class="muted small">
        Too close to call:
        {ties
          .slice(0, TIES_NAMED)
          .map(({ variant, result }) => flagged(formatParams(variant), result))
          .join('; ')}{ties.length > TIES_NAMED ? `; and ${ties.length - TIES_NAMED} more` : ''}.
      </p>
    {/if}
  </div>
  {#if winner}
    <div class="part">
      {#if winner.flags}
        <p class="eyebrow">Build options</p>
        <CodeBlock label="build options" language="options" text={winner.flags} />
      {/if}
      <p class="eyebrow">Launch sizes</p>
      <CodeBlock label="launch sizes" text={winner.launches.map(launchLine).join('\n')} />
    </div>
  {/if}
  {#if improvements.length > 1}<Improvements {improvements} {tried} {objective} />{/if}
</div>

<style>
  .search {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(220px, 1fr));
    gap: 14px 28px;
  }

  .part {
    display: flex;
    flex-direction: column;
    gap: 5px;
    min-width: 0;
  }

  strong {
    font-size: 24px;
    font-weight: 650;
    letter-spacing: -0.02em;
    line-height: 1.2;
  }
</style>
