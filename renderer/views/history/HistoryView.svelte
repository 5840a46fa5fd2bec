<script lang="ts">
  import History from '@lucide/svelte/icons/history';
  import SearchX from '@lucide/svelte/icons/search-x';
  import Trash2 from '@lucide/svelte/icons/trash-2';
  import { onDestroy, untrack } from 'svelte';
  import { plural } from '../../../app/model/format.ts';
  import { UNDO_DAYS } from '../../../app/model/results/history.ts';
  import type { RunSummary } from '../../../app/model/results/run.ts';
  import { distinctions } from '../../../app/present/history.ts';
  import { importRuns } from '../../state/actions.ts';
  import { call } from '../../state/bridge.ts';
  import { receiveCommands } from '../../state/commands.svelte.ts';
  import { navigation } from '../../state/navigation.svelte.ts';
  import { historyQuery } from '../../state/query.svelte.ts';
  import Callout from '../../ui/Callout.svelte';
  import EmptyState from '../../ui/EmptyState.svelte';
  import Pager from '../../ui/Pager.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import AnnotateDialog from './AnnotateDialog.svelte';
  import HistoryFilters from './HistoryFilters.svelte';
  import HistoryRow from './HistoryRow.svelte';
  import { historySearch, PAGE_SIZE, SEARCH_BOX } from './search.svelte.ts';
  import { Selection } from './selection.svelte.ts';
  import SelectionBar from './SelectionBar.svelte';

  const selection = new Selection();
  const history = historyQuery(async () => {
    const { query } = historySearch;
    const [page] = await Promise.all([call('history', query), untrack(() => selection.review(query))]);
    return page;
  });
  const deleted = historyQuery(() => call('history', { deleted: true, limit: 1 }));
  const baseline = historyQuery(() => call('baseline'));
  let searchBox: HTMLInputElement;
  let annotated = $state.raw<RunSummary>();

  const runs = $derived(history.value?.runs ?? []);
  const told = $derived(distinctions(runs));
  const { showsDeleted } = $derived(historySearch);
  const isEmpty = $derived(history.value?.total === 0 && !historySearch.isFiltered);

  receiveCommands({ find: () => searchBox.select(), runIds: () => (showsDeleted ? [] : selection.ids) });
  onDestroy(() => historySearch.showsDeleted && historySearch.showDeleted(false));
</script>

<div class="page">
  <header class="row">
    <h1>History</h1>
    <span class="muted grow" aria-live="polite">{history.value && plural(history.value.total, 'run')}</span>
    {#if showsDeleted || deleted.value?.total}
      <Segmented
        label="Runs to list"
        options={[
          { value: 'kept', label: 'Kept' },
          { value: 'deleted', label: `Deleted (${deleted.value?.total ?? 0})` },
        ]}
        value={showsDeleted ? 'deleted' : 'kept'}
        onchange={(value) => historySearch.showDeleted(value === 'deleted')}
      />
    {/if}
    <input
      bind:this={searchBox}
      {...SEARCH_BOX}
      bind:value={() => historySearch.filters.search, (search) => historySearch.narrow({ search })}
    />
    <button class="button" onclick={() => importRuns()}>Import…</button>
  </header>
  {#if showsDeleted}
    <p class="muted">A deleted run can be restored for {UNDO_DAYS} days.</p>
  {:else if !isEmpty}
    <HistoryFilters />
  {/if}

  {#if history.error}
    <Callout tone="bad" text={history.error} />
  {:else if history.value}
    <section class="card">
      {#if isEmpty && showsDeleted}
        <EmptyState icon={Trash2} title="No deleted runs" text="Whatever you delete waits here.">
          <button class="button" onclick={() => historySearch.showDeleted(false)}>Back to the history</button>
        </EmptyState>
      {:else if isEmpty}
        <EmptyState
          icon={History}
          title="No runs yet"
          text="Every run is kept here, from this window and from the command line. Drop an exported file on the window to add runs from another machine."
        >
          <button class="button primary" onclick={() => navigation.go({ name: 'setup' })}>Set up a run</button>
        </EmptyState>
      {:else if history.value.total === 0}
        <EmptyState icon={SearchX} title="No run matches" text="Try fewer words or fewer filters.">
          <button class="button" onclick={() => historySearch.clear()}>Clear search and filters</button>
        </EmptyState>
      {:else}
        <table aria-label="Runs">
          <thead>
            <tr>
              <th>
                <input
                  type="checkbox"
                  aria-label="Select every run on this page"
                  checked={runs.every((run) => selection.has(run))}
                  onchange={({ currentTarget }) => selection.set(runs, currentTarget.checked)}
                />
              </th>
              <th>Run</th>
              <th>Devices</th>
              <th>Cases</th>
              <th>Started</th>
              <th><span class="visually-hidden">Actions</span></th>
            </tr>
          </thead>
          <tbody>
            {#each runs as run (run.id)}
              <HistoryRow
                {run}
                distinction={told.get(run.id)}
                baselineId={baseline.value}
                isSelected={selection.has(run)}
                onselect={(isSelected) => selection.set([run], isSelected)}
                onannotate={() => (annotated = run)}
              />
            {/each}
          </tbody>
        </table>
        <Pager noun="runs" size={PAGE_SIZE} total={history.value.total} bind:page={historySearch.page} />
      {/if}
    </section>
  {/if}
  {#if selection.ids.length > 0}<SelectionBar {selection} />{/if}
</div>

{#if annotated}<AnnotateDialog run={annotated} onclose={() => (annotated = undefined)} />{/if}

<style>
  header .muted {
    margin: 5px 0 0 4px;
  }

  header input {
    width: 280px;
  }
</style>
