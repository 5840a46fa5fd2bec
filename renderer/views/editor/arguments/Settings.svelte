<!-- The entries of `values` or of `defines`. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { tick } from 'svelte';
  import type { ArgumentSpec, MacroInfo } from '../../../../app/model/experiments/experiment.ts';
  import { sectionOf } from '../../../state/editor/form-changes.ts';
  import type { Form } from '../../../state/editor/form.svelte.ts';
  import { isFields, oneOrSeveral, shapeText, textOf } from '../../../state/editor/spec-text.ts';
  import { attempt } from '../../../state/toasts.svelte.ts';
  import Box from './Box.svelte';
  import Section from './Section.svelte';

  interface Props {
    form: Form;
    section: 'values' | 'defines';
    /** The source's macros, which get a box although the file does not set them. */
    offered?: MacroInfo[];
  }
  let { form, section, offered = [] }: Props = $props();

  interface Row {
    name: string;
    spec: ArgumentSpec | null;
  }

  const [label, noun] = $derived(section === 'values' ? ['Sizes and values', 'value'] : ['Macros', 'macro']);

  let holder = $state<HTMLElement>();
  let newName = $state<string>();
  let mistake = $state('');
  /** The names as they were when typing began, so that no box moves or goes under the caret. */
  let held = $state.raw<string[]>();

  const rowsOf = (spec: ArgumentSpec, name: string): Row[] =>
    isFields(spec)
      ? Object.entries(spec).flatMap(([key, inner]) => rowsOf(inner, name ? `${name}.${key}` : key))
      : [{ name, spec }];
  const given = $derived(rowsOf(sectionOf(form.shown, section), ''));
  const names = $derived(held ?? [...new Set([...given, ...offered].map(({ name }) => name))]);

  function textIn(spec: ArgumentSpec | null): string {
    const isPlainList = Array.isArray(spec) && spec.length > 1;
    return isPlainList ? shapeText(spec) : textOf(spec);
  }

  function set(name: string, value: ArgumentSpec | null): void {
    if (section === 'defines') form.setMacro(name, value);
    else form.set([section, ...name.split('.')], value);
  }

  async function add(): Promise<void> {
    const name = newName?.trim() ?? '';
    const isName = /^[A-Za-z_]\w*$/.test(name);
    mistake = isName || !name ? '' : 'A name has letters, digits and _, and starts with a letter.';
    if (mistake) return;
    newName = undefined;
    if (!isName) return;
    if (!names.includes(name)) await attempt(() => set(name, '1'));
    await tick();
    const box = [...(holder?.querySelectorAll('label') ?? [])].find(({ title }) => title === name)?.control;
    if (box instanceof HTMLInputElement) box.select();
    box?.focus();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key === 'Escape') [newName, mistake] = [undefined, ''];
    if (!newName || !['Enter', 'Tab', '=', ':', ' '].includes(event.key)) return;
    event.preventDefault();
    void add();
  }
</script>

<div bind:this={holder}>
  <Section {label}>
    {#snippet aside()}
      <button class="link small" aria-label="Add a {noun}" disabled={!form.entries} onclick={() => (newName = '')}>
        Add
      </button>
    {/snippet}
    {#each names as name (name)}
      {const spec = $derived(given.find((row) => row.name === name)?.spec ?? null)}
      {const macro = $derived(offered.find((each) => each.name === name))}
      <Box
        label={name}
        isName
        isWide={name.length > 8 || (spec === null && macro?.isMissing)}
        text={spec === null && macro && !macro.isMissing ? macro.value : textIn(spec)}
        placeholder={macro?.isMissing ? `not defined: try ${macro.value}` : macro?.value}
        hint="A list, such as 8, 16, 32, is an axis: each of its values is run."
        isReadOnly={!form.entries}
        oninput={(typed) => {
          held = names;
          set(name, typed === macro?.value && !macro.isMissing ? null : oneOrSeveral(typed));
        }}
        onrelease={() => (held = undefined)}
      >
        {#if spec !== null}
          <button
            class="remove muted"
            aria-label="Remove {name}"
            title="Remove {name}"
            onclick={() => attempt(() => set(name, null))}
          >
            <X size={13} />
          </button>
        {/if}
      </Box>
    {/each}
    {#if newName !== undefined}
      <input
        class="whole mono"
        aria-label="Name of the new {noun}"
        placeholder="Its name, then Enter"
        spellcheck="false"
        bind:value={newName}
        {onkeydown}
        onblur={() => queueMicrotask(() => newName === '' && (newName = undefined))}
        {@attach (box) => box.focus()}
      />
      {#if mistake}<p class="whole small" data-tone="bad" role="alert">{mistake}</p>{/if}
    {/if}
  </Section>
</div>

<style>
  input {
    height: 28px;
    font-size: 12px;
  }

  .remove {
    display: grid;
    flex: none;
    width: 18px;
    height: 24px;
    margin-left: -4px;
    border-radius: 5px;
    place-items: center;

    &:hover {
      background: var(--hover);
    }
  }
</style>
