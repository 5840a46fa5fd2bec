<script lang="ts">
  import { hasWarning } from '../../../app/analysis/findings/warnings.ts';
  import { plural } from '../../../app/model/format.ts';
  import type { ComparisonRow, Pairing, UnmatchedCase, Verdict } from '../../../app/model/results/comparison.ts';
  import { formatRatio } from '../../../app/model/wording.ts';
  import CodeBlock from '../../ui/CodeBlock.svelte';
  import ComparedListings from '../apis/ComparedListings.svelte';
  import ComparisonTable from './ComparisonTable.svelte';
  import UnmatchedCases from './UnmatchedCases.svelte';
  import VerdictBadge from './VerdictBadge.svelte';

  let { pairing, rows, unmatched }: { pairing: Pairing; rows: ComparisonRow[]; unmatched: UnmatchedCase[] } = $props();

  const VERDICTS: Verdict[] = ['faster', 'slower', 'same', 'inconclusive'];
  const warned = $derived(rows.filter(hasWarning));
  /** Diffs can be long and many, so each is drawn only once it is opened. */
  let openDiffs = $state<Record<number, boolean>>({});
</script>

<section class="card" aria-label="{pairing.candidate} against {pairing.baseline}">
  <header class="row">
    <div class="grow">
      <h2 class="prose">{pairing.candidate} <span class="muted">against</span> {pairing.baseline}</h2>
      <div class="row wrap verdicts">
        {#each VERDICTS.filter((verdict) => pairing.verdicts[verdict] > 0) as verdict (verdict)}
          <VerdictBadge
            {verdict}
            count={pairing.verdicts[verdict]}
            isWarned={warned.some((row) => row.verdict === verdict)}
          />
        {:else}
          <span class="muted">No case was timed on both sides.</span>
        {/each}
        {#if warned.length > 0}<span class="badge warn">{warned.length} with a warning</span>{/if}
      </div>
    </div>
    {#if pairing.geometricMean !== null}
      <p class="mean">
        <strong>{formatRatio(pairing.geometricMean)}</strong>
        <span class="muted small">speed-up, geometric mean of {plural(rows.length, 'case')}</span>
      </p>
    {/if}
  </header>

  {#if rows.length > 0}<ComparisonTable {rows} />{/if}

  {#if pairing.differences.length > 0}
    <details open>
      <summary>What else differs</summary>
      <table aria-label="Differences">
        <thead><tr><th>What</th><th>Baseline</th><th>Candidate</th></tr></thead>
        <tbody>
          {#each pairing.differences as difference (difference)}
            <tr>
              <th scope="row">{difference.what}</th>
              <td class="prose">{difference.baseline}</td>
              <td class="prose">{difference.candidate}</td>
            </tr>
          {/each}
        </tbody>
      </table>
    </details>
  {/if}
  {#if pairing.sourceDiffs.length > 0}
    <details>
      <summary>The source differs</summary>
      {#each pairing.sourceDiffs as { diff, caseCount }, position (position)}
        <details
          class="diff"
          bind:open={() => openDiffs[position] ?? position === 0, (open) => (openDiffs[position] = open)}
        >
          <summary class="small">Change {position + 1}, in {plural(caseCount, 'case')}</summary>
          {#if openDiffs[position] ?? position === 0}<CodeBlock label="source diff" language="diff" text={diff} />{/if}
        </details>
      {/each}
    </details>
  {/if}
  <ComparedListings {rows} />
  {#if unmatched.length > 0}
    <details open={rows.length === 0}>
      <summary>{plural(unmatched.length, 'case')} without a partner</summary>
      <UnmatchedCases cases={unmatched} />
    </details>
  {/if}
</section>

<style>
  header {
    padding: 14px 18px 10px;
  }

  h2 .muted {
    font-weight: 400;
  }

  .verdicts {
    gap: 5px;
    margin-top: 6px;
  }

  .mean {
    text-align: right;

    strong {
      display: block;
      font-size: 27px;
      font-weight: 660;
      letter-spacing: -0.025em;
      line-height: 1.15;
    }
  }

  section > details {
    border-top: 1px solid var(--line);

    > summary {
      padding: 10px 18px;
    }
  }

  .diff {
    padding: 0 18px 10px 32px;

    summary {
      margin-bottom: 4px;
    }
  }
</style>
