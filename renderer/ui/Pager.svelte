<script lang="ts">
  import ChevronFirst from '@lucide/svelte/icons/chevron-first';
  import ChevronLast from '@lucide/svelte/icons/chevron-last';
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { formatCount } from '../../app/model/format.ts';
  import IconButton from './IconButton.svelte';

  interface Props {
    /** What is being paged, such as `runs`. */
    noun: string;
    page: number;
    size: number;
    total: number;
  }
  let { noun, page = $bindable(), size, total }: Props = $props();

  const last = $derived(Math.max(0, Math.ceil(total / size) - 1));
  const steps = $derived([
    { label: 'First page', icon: ChevronFirst, to: 0 },
    { label: 'Previous page', icon: ChevronLeft, to: Math.max(0, page - 1) },
    { label: 'Next page', icon: ChevronRight, to: Math.min(last, page + 1) },
    { label: 'Last page', icon: ChevronLast, to: last },
  ]);

  function turnTo(to: number, button: HTMLElement): void {
    page = to;
    // Scrolls back to the start of the new page.
    const paged = button.closest('.card');
    if (paged && paged.getBoundingClientRect().top < 0) paged.scrollIntoView();
  }

  $effect(() => {
    if (page > last) page = last;
  });
</script>

{#if last > 0}
  <div class="row" role="group" aria-label="Pages of {noun}">
    <span class="muted small">
      {formatCount(page * size + 1)}–{formatCount(Math.min(total, (page + 1) * size))} of {formatCount(total)}
      {noun}
    </span>
    {#each steps as { label, icon, to } (label)}
      <IconButton {label} {icon} disabled={to === page} onclick={(event) => turnTo(to, event.currentTarget)} />
    {/each}
  </div>
{/if}

<style>
  div {
    justify-content: flex-end;
    gap: 0;
    padding: 6px 10px;
    border-top: 1px solid var(--line);
  }

  span {
    margin-right: 8px;
  }
</style>
