<script lang="ts">
  import { messageOf } from '../../../../app/model/errors.ts';
  import type { ArgumentInfo, ArgumentSpec } from '../../../../app/model/experiments/experiment.ts';
  import { inputsOf, type Input } from './inputs.ts';

  interface Props {
    argument: ArgumentInfo;
    spec: ArgumentSpec | null;
    isReadOnly: boolean;
    /** Called on every keystroke, so that no value waits to be confirmed. Throws where the file cannot take it. */
    oninput: (keys: string[], value: ArgumentSpec | null) => void;
  }
  let { argument, spec, isReadOnly, oninput }: Props = $props();

  const NARROW_CHARACTERS = 14;

  let mistake = $state('');
  /** The boxes as they were when typing began. Following the file would tidy a half-typed value, or remove its box. */
  let held = $state.raw<Input[]>();

  const { name, kind, declaration, isOutput } = $derived(argument);
  const inputs = $derived(held ?? inputsOf(kind, spec));

  function write(input: Input, typed: string): void {
    held = inputs;
    try {
      oninput(input.keys, input.read(typed));
      mistake = '';
    } catch (error) {
      mistake = messageOf(error);
    }
  }

  // A box is also left when it is removed, in the midst of an update, where no state may change.
  const release = (): void => queueMicrotask(() => (held = undefined));

  function onkeydown(input: Input, box: HTMLInputElement, key: string): void {
    if (key === 'Escape' && held) write(input, (box.value = input.text));
    if (key === 'Escape' || key === 'Enter') release();
  }
</script>

<div role="group" aria-label={name}>
  <div class="row top">
    <code class="name">{name}</code>
    <code class="muted clip grow" title={declaration}>{declaration.replace(/\s*\w+\s*$/, '') || kind}</code>
    {#if spec === null}<span class="badge warn">Not set</span>{/if}
    {#if isOutput}<span class="badge accent">Output</span>{/if}
  </div>
  <div class="fields">
    {#each inputs as input (input.label)}
      <label class={['row', { wide: input.text.length > NARROW_CHARACTERS }]}>
        <span class="muted small">{input.label}</span>
        <input
          class="mono grow"
          readonly={isReadOnly}
          placeholder={input.placeholder}
          title={input.hint}
          value={input.text}
          oninput={({ currentTarget }) => write(input, currentTarget.value)}
          onkeydown={({ currentTarget, key }) => onkeydown(input, currentTarget, key)}
          onblur={release}
        />
      </label>
    {/each}
  </div>
  {#if mistake}<p class="small" data-tone="bad" role="alert">{mistake}</p>{/if}
</div>

<style>
  [role='group'] {
    padding-top: 10px;
    border-top: 1px solid var(--line);
  }

  .top {
    margin-bottom: 6px;
  }

  .name {
    font-size: 13px;
    font-weight: 650;
  }

  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(136px, 1fr));
    gap: 6px 12px;
  }

  label {
    gap: 6px;
  }

  label span {
    min-width: 36px;
  }

  input {
    width: 0;
    height: 28px;
    padding: 0 7px;
    font-size: 12px;
    text-overflow: ellipsis;

    &:read-only {
      border-color: transparent;
      background: var(--sunken);
    }
  }

  p {
    margin-top: 4px;
  }

  .wide {
    grid-column: 1 / -1;
  }
</style>
