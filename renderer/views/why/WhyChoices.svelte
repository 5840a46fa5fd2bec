<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Explainer, ModelChoice } from '../../state/explainer.svelte.ts';
  import Select from '../../ui/Select.svelte';

  /** `children` are a view's own choices, which come first. */
  let { explainer, children }: { explainer: Explainer; children?: Snippet } = $props();

  const MODELS: { id: ModelChoice; label: string }[] = [
    { id: 'own', label: 'This device' },
    { id: 'nvidia', label: 'NVIDIA GPU' },
    { id: 'amd', label: 'AMD GPU' },
    { id: 'intel', label: 'Intel GPU' },
    { id: 'cpu', label: 'CPU' },
  ];
</script>

<div class="row wrap compact" role="group" aria-label="What is explained">
  {@render children?.()}
  <Select label="Model" options={MODELS} value={explainer.model} onchange={(id) => explainer.chooseModel(id)} />
  {#if explainer.rivals.length > 0}
    <Select
      label="Against"
      options={[{ id: '', label: 'nothing' }, ...explainer.rivals.map(({ id, name }) => ({ id, label: name }))]}
      value={explainer.rival?.id ?? ''}
      onchange={(id) => explainer.chooseRival(id)}
    />
  {/if}
</div>

<style>
  div {
    gap: 6px 12px;
  }
</style>
