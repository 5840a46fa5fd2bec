<script lang="ts">
  import type { SameHardware } from '../../../app/analysis/compare/same-hardware.ts';
  import { apiName } from '../../../app/model/devices/device.ts';
  import type { ComparedCase } from '../../../app/model/results/comparison.ts';
  import { listingBlocks } from '../../../app/present/listings.ts';
  import { call } from '../../state/bridge.ts';
  import { Query } from '../../state/query.svelte.ts';
  import Callout from '../../ui/Callout.svelte';
  import Select from '../../ui/Select.svelte';
  import Blocks from '../sections/Blocks.svelte';

  interface Props {
    pairs: { name: string; cases: SameHardware<Pick<ComparedCase, 'runId' | 'index' | 'device'>> }[];
    isCard?: boolean;
  }
  let { pairs, isCard = false }: Props = $props();

  let isOpen = $state(false);
  let chosen = $state(0);
  const pair = $derived(pairs.at(chosen) ?? pairs[0]);
  const evidence = new Query(() =>
    isOpen ? Promise.all(pair.cases.map(({ runId, index }) => call('evidence', { run: runId, index }))) : undefined,
  );
  const apis = $derived(pair.cases.map(({ device }) => apiName(device.api)));
  const blocks = $derived(listingBlocks(evidence.value?.map(({ compiler }) => compiler) ?? [], apis, 'interactive'));
</script>

<details class={{ 'card padded': isCard }} bind:open={isOpen}>
  <summary>PTX side by side</summary>
  <div class="stack">
    {#if pairs.length > 1}
      <Select
        label="Case"
        options={pairs.map(({ name }, at) => ({ id: at, label: name }))}
        value={chosen}
        onchange={(value) => (chosen = value)}
      />
    {/if}
    {#if evidence.error}<Callout tone="bad" text={evidence.error} />{/if}
    {#if evidence.value && blocks.length === 0}<Callout text="This case was saved without both listings." />{/if}
    <Blocks {blocks} />
  </div>
</details>

<style>
  .stack {
    margin-top: 10px;

    :global(select) {
      max-width: min(100%, 640px);
    }
  }
</style>
