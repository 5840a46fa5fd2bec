<script lang="ts" generics="Value extends string">
  import type { Component } from 'svelte';

  interface Props {
    label: string;
    /** An option with an icon shows that alone. */
    options: { value: Value; label: string; icon?: Component<{ size: number }> }[];
    value: Value;
    onchange: (value: Value) => void;
  }
  let { label, options, value, onchange }: Props = $props();

  const name = $props.id();
</script>

<div role="radiogroup" aria-label={label}>
  {#each options as option (option.value)}
    <label class="row toggle" title={option.icon && option.label}>
      <input type="radio" {name} checked={option.value === value} onchange={() => onchange(option.value)} />
      {#if option.icon}<option.icon size={15} />{/if}
      <span class={{ 'visually-hidden': option.icon }}>{option.label}</span>
    </label>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex-wrap: wrap;
    width: fit-content;
    padding: 2px;
    border-radius: 8px;
    background: var(--hover);
  }

  label {
    height: 28px;
    padding: 0 11px;
    border-radius: 6px;
    white-space: nowrap;

    &:has(:checked) {
      background: var(--raised);
      box-shadow: 0 1px 2px rgb(0 0 0 / 0.14);
      color: var(--text);
    }
  }
</style>
