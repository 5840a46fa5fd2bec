<script lang="ts" generics="Id extends string | number">
  interface Props {
    label: string;
    /** Keeps the label for screen readers only. */
    bare?: boolean;
    options: { id: Id; label: string }[];
    value: Id | undefined;
    onchange: (value: Id) => void;
  }
  let { label, bare = false, options, value, onchange }: Props = $props();

  const id = $props.id();
</script>

<span class="row">
  <label for={id} class={bare ? 'visually-hidden' : 'muted small'}>{label}</label>
  <select {id} {value} onchange={({ currentTarget }) => onchange(options[currentTarget.selectedIndex].id)}>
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
