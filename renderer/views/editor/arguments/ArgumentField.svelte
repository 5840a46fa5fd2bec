<script lang="ts">
  import { messageOf } from '../../../../app/model/errors.ts';
  import type { ArgumentInfo, ArgumentSpec } from '../../../../app/model/experiment.ts';
  import { isFields, shapeOf, shapeText, specOf, textOf, type Fields } from './spec-text.ts';

  interface Props {
    argument: ArgumentInfo;
    isReadOnly: boolean;
    onchange: (spec: ArgumentSpec) => void;
  }
  let { argument, isReadOnly, onchange }: Props = $props();

  const LABELS: Record<string, string> = { local: 'Bytes', value: 'Value' };

  let mistake = $state('');
  // Overridden until the file has been read again, so that two quick changes both count.
  let spec = $derived(argument.spec);

  const { name, kind, declaration, isOutput } = $derived(argument);
  const fields: Fields = $derived(isFields(spec) ? spec : {});
  const keys = $derived.by(() => {
    if (kind === 'local') return ['local'];
    if (kind !== 'buffer' && kind !== 'image') return ['value'];
    const usual = 'file' in fields ? ['file'] : kind === 'image' ? ['shape', 'fill', 'type'] : ['shape', 'fill'];
    return [...new Set([...usual, ...Object.keys(fields).filter((key) => key !== 'image')])];
  });

  const shown = (key: string): string =>
    key === 'shape' ? shapeText(fields.shape) : textOf(key === 'value' ? spec : fields[key]);

  function changed(key: string, typed: string): ArgumentSpec {
    if (key === 'value') return specOf(typed);
    if (!typed.trim()) return Object.fromEntries(Object.entries(fields).filter(([other]) => other !== key));
    return { ...fields, [key]: key === 'shape' ? shapeOf(typed) : specOf(typed) };
  }

  function commit(key: string, typed: string): void {
    try {
      [spec, mistake] = [changed(key, typed), ''];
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
    {#each keys as key (key)}
      <label class="row">
        <span class="muted small">{LABELS[key] ?? key[0].toUpperCase() + key.slice(1)}</span>
        <input
          class="mono grow"
          readonly={isReadOnly}
          placeholder={key === 'fill' ? 'default' : ''}
          title={key === 'fill' ? 'random, zeros, index, a number, or an expression in i' : undefined}
          value={shown(key)}
          onchange={({ currentTarget }) => commit(key, currentTarget.value)}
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
