<script lang="ts">
  import { plural } from '../../../app/model/format.ts';
  import { runTitle } from '../../../app/model/wording.ts';
  import { distinctions, formatStart } from '../../../app/present/history.ts';
  import { call } from '../../state/bridge.ts';
  import { Query } from '../../state/query.svelte.ts';
  import Modal from '../../ui/Modal.svelte';
  import RunOutcome from '../../ui/RunOutcome.svelte';
  import { SEARCH_BOX } from '../history/search.svelte.ts';

  interface Props {
    taken: string[];
    onpick: (runId: string) => void;
    onclose: () => void;
  }
  let { taken, onpick, onclose }: Props = $props();

  const MOST_LISTED = 40;
  let search = $state('');
  const found = new Query(() => call('history', { search, limit: MOST_LISTED }));
  const runs = $derived(found.value?.runs.filter(({ id }) => !taken.includes(id)) ?? []);
  const told = $derived(distinctions(found.value?.runs ?? []));
  const unlisted = $derived((found.value?.total ?? 0) - MOST_LISTED);
</script>

<Modal title="Add a run" {onclose}>
  {#snippet children(close)}
    <input {...SEARCH_BOX} data-initial-focus bind:value={search} />
    <ul>
      {#each runs as run (run.id)}
        <li>
          <button
            class="row list-item"
            onclick={() => {
              onpick(run.id);
              close();
            }}
          >
            <span class="grow">
              <span class="clip"><strong>{runTitle(run)}</strong> <span class="small">{told.get(run.id)}</span></span>
              <span class="muted small clip">
                {formatStart(run)} · <code>{run.id}</code> · {run.devices.map(({ label }) => label).join(', ')}
              </span>
            </span>
            <RunOutcome {run} />
          </button>
        </li>
      {:else}
        <li class="muted note">{found.error ?? (found.value && 'No other run matches.')}</li>
      {/each}
      {#if unlisted > 0}<li class="muted note">Search to reach the {plural(unlisted, 'older run')}.</li>{/if}
    </ul>
  {/snippet}
</Modal>

<style>
  ul {
    height: 360px;
    margin: 0 -10px;
    overflow-y: auto;
  }

  .note {
    padding: 16px;
    text-align: center;
  }
</style>
