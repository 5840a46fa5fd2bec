<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Block, PickerOption } from '../../../app/present/section.ts';
  import { call } from '../../state/bridge.ts';
  import { Query } from '../../state/query.svelte.ts';
  import Callout from '../../ui/Callout.svelte';
  import Select from '../../ui/Select.svelte';

  let { options, print }: { options: PickerOption[]; print: Snippet<[Block[], boolean]> } = $props();

  let picked = $state<string>();

  // A live run remakes the options with every result, so the choice and the query go by a key that lasts.
  const keyOf = ({ cases }: PickerOption): string =>
    JSON.stringify(cases.map(({ runId, index }) => ({ run: runId, index })));
  const option = $derived(options.find((each) => keyOf(each) === picked) ?? options[0]);
  const key = $derived(keyOf(option));
  const evidence = new Query(() =>
    Promise.all((JSON.parse(key) as { run: string; index: number }[]).map((each) => call('evidence', each))),
  );
</script>

{#if options.length > 1}
  <div>
    <Select
      label="Case"
      options={options.map((each) => ({ id: keyOf(each), label: each.label }))}
      value={key}
      onchange={(id) => (picked = id)}
    />
  </div>
{/if}
{#if evidence.error}
  <Callout tone="bad" text={evidence.error} />
{:else if evidence.value}
  {@render print(option.blocksOf(evidence.value), true)}
{/if}

<style>
  div :global(select) {
    max-width: min(100%, 640px);
  }
</style>
