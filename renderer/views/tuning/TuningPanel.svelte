<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import type { Run } from '../../../app/model/results/run.ts';
  import { resumeRun } from '../../state/actions.ts';
  import { call } from '../../state/bridge.ts';
  import { Query } from '../../state/query.svelte.ts';
  import Callout from '../../ui/Callout.svelte';
  import { passFocusOn } from '../../ui/focus.ts';
  import SearchCard from './SearchCard.svelte';

  let { run }: { run: Run } = $props();

  const outcome = new Query(() => call('tuning', run.id));
  const isStopped = $derived(run.state === 'cancelled' || run.state === 'interrupted');
</script>

{#if isStopped}
  <div class="row wrap" {@attach passFocusOn}>
    <p class="grow">This tuning stopped early. What it has measured is kept.</p>
    <button class="button primary" onclick={() => resumeRun(run.id)}>
      <Play size={13} fill="currentColor" />Resume
    </button>
  </div>
{/if}
{#if outcome.error}<Callout tone="bad" text={outcome.error} />{/if}
{#each outcome.value?.races ?? [] as search, at (at)}
  {#if at > 0 || isStopped}<hr />{/if}
  <SearchCard {run} {search} />
{/each}

<style>
  hr {
    width: 100%;
    margin: 2px 0;
    border: 0;
    border-top: 1px solid var(--line);
  }
</style>
