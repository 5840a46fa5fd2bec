<script lang="ts">
  import type { Component } from 'svelte';
  import type { HTMLButtonAttributes } from 'svelte/elements';

  interface Props extends HTMLButtonAttributes {
    /** Its name for a screen reader, and its tooltip unless it has a `title`. */
    label: string;
    icon: Component<{ size: number }>;
    size?: number;
  }
  let { label, icon: Icon, size = 16, ...rest }: Props = $props();
</script>

<button class="button quiet icon" aria-label={label} title={label} {...rest}><Icon {size} /></button>
