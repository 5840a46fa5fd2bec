<script lang="ts">
  import { messageOf } from '../../../../app/model/errors.ts';
  import type { ArgumentInfo, ArgumentSpec } from '../../../../app/model/experiment.ts';
  import { inputsOf, type Input } from './inputs.ts';

  interface Props {
    argument: ArgumentInfo;
    isReadOnly: boolean;
    onchange: (spec: ArgumentSpec) => void;
  }
  let { argument, isReadOnly, onchange }: Props = $props();

  let mistake = $state('');
  // Overridden until the file has been read again, so that two quick changes both count.
  let spec = $derived(argument.spec);

  const { name, kind, declaration, isOutput } = $derived(argument);

  function commit(input: Input, typed: string): void {
    try {
      [spec, mistake] = [input.change(typed), ''];
      onchange(spec);
    } catch (error) {
      mistake = messageOf(error).split('\n')[0];
    }
  }
</script>

<div role="group" aria-label={name}>
  <div class="row top">
    <code class="name">{name}</code>
    <code class="muted clip grow" title={declaration}>{declaration.replace(/\s*\w+\s*$/, '') || kind}</code>
    {#if argument.spec === null}<span class="badge warn">Not set</span>{/if}
    {#if isOutput}<span class="badge accent">Output</span>{/if}
  </div>
  <div class="fields">
    {#each inputsOf(kind, spec) as input (input.label)}
      <label class="row">
        <span class="muted small">{input.label}</span>
        <input
          class="mono grow"
          readonly={isReadOnly}
          placeholder={input.placeholder}
          title={input.hint}
          value={input.text}
          onchange={({ currentTarget }) => commit(input, currentTarget.value)}
        />
      </label>
    {/each}
  </div>
  {#if mistake}<p class="small" role="alert">{mistake}</p>{/if}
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
    color: var(--bad);
  }
</style>
