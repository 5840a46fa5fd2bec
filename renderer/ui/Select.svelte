<script lang="ts">
  interface Props {
    label: string;
    /** Keeps the label for screen readers only. */
    bare?: boolean;
    options: { id: string; label: string }[];
    value: string;
    onchange: (value: string) => void;
  }
  let { label, bare = false, options, value, onchange }: Props = $props();

  const id = $props.id();
</script>

<span class="row">
  <label for={id} class={bare ? 'visually-hidden' : 'muted small'}>{label}</label>
  <select {id} {value} onchange={({ currentTarget }) => onchange(currentTarget.value)}>
    {#each options as option (option.id)}
      <option value={option.id}>{option.label}</option>
    {/each}
  </select>
</span>

<style>
  span {
    position: relative;
    gap: 6px;
    white-space: nowrap;
  }
</style>
