<script lang="ts">
  import type { Snippet } from 'svelte';
  import { messageOf } from '../../../../app/model/errors.ts';

  interface Props {
    label: string;
    /** For a label that is a name in the code. */
    isName?: boolean;
    text: string;
    placeholder?: string;
    hint?: string;
    isReadOnly: boolean;
    isWide?: boolean;
    /** Called on every keystroke, so that no value waits to be confirmed. Throws where the file cannot take it. */
    oninput: (typed: string) => void;
    /** Typing has ended. */
    onrelease?: () => void;
    /** Stands after the box. */
    children?: Snippet;
  }
  let { label, isName, text, placeholder, hint, isReadOnly, isWide, oninput, onrelease, children }: Props = $props();

  const NARROW_CHARACTERS = 12;
  const id = $props.id();

  let mistake = $state('');
  /** While there is typing. Following the file would tidy a half-typed value. */
  let typing = $state.raw<{ before: string; now: string }>();

  /** The text from before the typing, whose width the box keeps. */
  let sizedFor = $state<string>();

  function write(now: string): void {
    sizedFor ??= text;
    typing = { before: typing?.before ?? text, now };
    try {
      oninput(now);
      mistake = '';
    } catch (error) {
      mistake = messageOf(error);
    }
  }

  // A box is also left when it is removed, in the midst of an update, where no state may change.
  function release(): void {
    queueMicrotask(() => {
      typing = undefined;
      onrelease?.();
    });
  }

  // Not on blur, which comes as the mouse goes down: the boxes below would move, and that click would miss.
  function resize(): void {
    if (!typing) sizedFor = undefined;
  }

  function onkeydown({ key }: KeyboardEvent): void {
    if (key === 'Escape' && typing) write(typing.before);
    if (key === 'Escape' || key === 'Enter') release();
  }
</script>

<svelte:window onclick={resize} onkeyup={resize} />

<div class={{ wide: isWide || (sizedFor ?? text).length > NARROW_CHARACTERS }}>
  <div class="row">
    <label for={id} class={['clip', isName ? 'mono' : 'muted small']} title={label}>{label}</label>
    <input
      {id}
      class="mono grow"
      readonly={isReadOnly}
      spellcheck="false"
      {placeholder}
      title={hint}
      value={typing?.now ?? text}
      oninput={({ currentTarget }) => write(currentTarget.value)}
      {onkeydown}
      onblur={release}
    />
    {@render children?.()}
  </div>
  {#if mistake}<p class="small" data-tone="bad" role="alert">{mistake}</p>{/if}
</div>

<style>
  .row {
    gap: 6px;
  }

  label {
    flex: none;
    min-width: var(--label-width, 36px);
    max-width: 50%;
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
