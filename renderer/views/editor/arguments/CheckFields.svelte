<script lang="ts">
  import BookmarkCheck from '@lucide/svelte/icons/bookmark-check';
  import { call } from '../../../state/bridge.ts';
  import type { Project } from '../../../state/editor/project.svelte.ts';
  import { isFields, textOf } from '../../../state/editor/spec-text.ts';
  import { attempt } from '../../../state/toasts.svelte.ts';
  import Select from '../../../ui/Select.svelte';
  import Box from './Box.svelte';
  import { isResult } from './inputs.ts';
  import Section from './Section.svelte';

  let { project }: { project: Project } = $props();

  /** No kernel has such a name. */
  const [NONE, PRESENT, FILE] = ['-none', '-present', '-file'];

  /** Choosing a file may come to nothing, and the list must then show what it did before. */
  let choices = $state(0);

  const { form, inspection } = $derived(project);
  const present = $derived.by(() => {
    if (form.valueAt(['reference']) === null) return null;
    return textOf(form.valueAt(['reference', 'source']) ?? form.valueAt(['reference', 'kernel'])) || 'Its own steps';
  });
  const hasExpectation = $derived(Object.keys(form.valueAt(['expect']) ?? {}).length > 0);
  const others = $derived(
    (inspection?.kernels ?? []).filter(
      (name, _, all) => all.length > 1 && name !== form.valueAt(['kernel']) && name !== present,
    ),
  );
  const usual = $derived.by(() => {
    if (form.valueAt(['script']) !== null) return 'The script';
    return hasExpectation ? 'The expressions' : project.isBrook ? 'The interpreter' : 'Nothing';
  });
  const options = $derived([
    { id: NONE, label: usual },
    ...(present ? [{ id: PRESENT, label: present }] : []),
    ...others.map((id) => ({ id, label: `Kernel ${id}` })),
    { id: FILE, label: 'Another file…' },
  ]);
  const outputs = $derived(
    inspection?.arguments.filter(({ name, isOutput }) => isOutput && isResult(form, name)) ?? [],
  );
  const example = $derived(inspection?.arguments.find(({ kind, isOutput }) => kind === 'buffer' && !isOutput)?.name);

  async function choose(id: string): Promise<void> {
    if (id === NONE) form.set(['reference'], null);
    else if (id !== FILE) await form.chooseReference({ kernel: id });
    else {
      const source = await call('chooseReference');
      if (source) await form.chooseReference({ source });
      choices += 1;
    }
  }

  /** Beside a tolerance, the expression is `value`. */
  const keysOf = (name: string): string[] =>
    isFields(form.valueAt(['expect', name])) ? ['expect', name, 'value'] : ['expect', name];
</script>

<div class="compact">
  <Section label="Check against">
    {#snippet aside()}
      {#key choices}
        {#if form.entries}
          <Select
            bare
            label="Reference"
            {options}
            value={present ? PRESENT : NONE}
            onchange={(id) => attempt(() => choose(id))}
          />
        {/if}
      {/key}
    {/snippet}
    <button
      class="button whole"
      title="Copies the source to a file beside it. Every later version must give the same outputs."
      disabled={!form.entries}
      onclick={() => attempt(() => project.keepAsReference())}
    >
      <BookmarkCheck size={15} />This version is right: keep it as the reference
    </button>
    {#each outputs as { name } (name)}
      {const file = $derived(textOf(form.valueAt(['expect', name, 'file'])))}
      <Box
        label="{name}[i] ="
        isName
        isWide
        text={textOf(form.valueAt(keysOf(name)))}
        placeholder={file
          ? `as in ${file}`
          : present
            ? 'as the reference has it'
            : `an expression, such as 2 * ${example ? `${example}[i]` : 'i'}`}
        hint="What each element must be, from its flat index i and what the buffers held before the launch"
        isReadOnly={!form.entries || file !== ''}
        oninput={(typed) => form.set(keysOf(name), typed.trim() || null)}
      />
    {/each}
  </Section>
</div>

<style>
  div :global(select) {
    max-width: 190px;
  }

  .compact .button {
    height: auto;
    min-height: 30px;
    padding: 4px 8px;
    font-size: 12.5px;
    white-space: normal;
  }
</style>
