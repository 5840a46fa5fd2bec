<script lang="ts">
  import type { ArgumentInfo } from '../../../../app/model/experiments/experiment.ts';
  import type { Form } from '../../../state/editor/form.svelte.ts';
  import Box from './Box.svelte';
  import { inputsOf, isResult, type Input } from './inputs.ts';
  import Section from './Section.svelte';

  let { argument, form }: { argument: ArgumentInfo; form: Form } = $props();

  /** The boxes as they were when typing began. Following the file would remove one that is emptied. */
  let held = $state.raw<Input[]>();

  const { name, kind, declaration, isOutput } = $derived(argument);
  const spec = $derived(form.entries ? form.valueAt(['args', name]) : argument.spec);
  const inputs = $derived(held ?? inputsOf(kind, spec));

  /** What gives a parameter its value, where `args` does not. */
  const unset = $derived.by(() => {
    if (kind === 'scalar' && (form.valueAt(['values', name]) ?? form.valueAt(['defines', name])) !== null)
      return 'As above';
    return form.valueAt(['script']) === null ? null : 'From the script';
  });

  function write(input: Input, typed: string): void {
    held = inputs;
    form.set(['args', name, ...input.keys], input.read(typed));
  }
</script>

<Section label={name}>
  {#snippet heading()}
    <code class="name">{name}</code>
    <code class="muted clip grow" title={declaration}>{declaration.replace(/\s*\w+\s*$/, '') || kind}</code>
    {#if spec === null}<span class={['badge', { warn: !unset }]}>{unset ?? 'Not set'}</span>{/if}
    {#if isOutput && isResult(form, name)}<span class="badge accent">Output</span>{/if}
  {/snippet}
  {#each inputs as input (input.label)}
    <Box
      label={input.label}
      text={input.text}
      placeholder={input.placeholder}
      hint={input.hint}
      isReadOnly={!form.entries}
      oninput={(typed) => write(input, typed)}
      onrelease={() => (held = undefined)}
    />
  {/each}
</Section>

<style>
  .name {
    font-size: 13px;
    font-weight: 650;
  }
</style>
