<script lang="ts">
  import type { SameHardware } from '../../../app/analysis/compare/same-hardware.ts';
  import { listingDifferences, LISTINGS_CAPTION } from '../../../app/present/listings.ts';
  import { call } from '../../state/bridge.ts';
  import { Query } from '../../state/query.svelte.ts';
  import Callout from '../../ui/Callout.svelte';
  import CodeBlock from '../../ui/CodeBlock.svelte';
  import PlainTable from '../../ui/PlainTable.svelte';
  import Select from '../../ui/Select.svelte';

  let { pairs }: { pairs: { name: string; cases: SameHardware<{ run: string; index: number }> }[] } = $props();

  let chosen = $state(0);
  const pair = $derived(pairs.at(chosen) ?? pairs[0]);
  const evidence = new Query(() => Promise.all(pair.cases.map(({ run, index }) => call('evidence', { run, index }))));
  const [opencl, cuda] = $derived(evidence.value?.map(({ compiler }) => compiler) ?? []);
</script>

<div class="stack">
  {#if pairs.length > 1}
    <Select
      label="Case"
      options={pairs.map(({ name }, at) => ({ id: String(at), label: name }))}
      value={String(chosen)}
      onchange={(value) => (chosen = Number(value))}
    />
  {/if}
  {#if evidence.error}<Callout tone="bad" text={evidence.error} />{/if}
  {#if opencl?.listing && cuda?.listing}
    <PlainTable table={listingDifferences([opencl, cuda])} label="What the compilers made" />
    <p class="muted small">{LISTINGS_CAPTION}</p>
    <div class="sides">
      <h3>OpenCL</h3>
      <h3>CUDA</h3>
      <div class="listing"><CodeBlock label="OpenCL's PTX" text={opencl.listing.text} /></div>
      <div class="listing"><CodeBlock label="CUDA's PTX" text={cuda.listing.text} /></div>
    </div>
  {:else if evidence.value}
    <Callout text="This case was saved without both listings." />
  {/if}
</div>

<style>
  .stack :global(select) {
    max-width: min(100%, 640px);
  }

  .sides {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 6px 12px;
  }

  .listing {
    tab-size: 2;

    :global(.code) {
      max-height: 480px;
      overflow-y: auto;
    }
  }
</style>
