<script lang="ts">
  import Info from '@lucide/svelte/icons/info';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';

  let { tone = 'plain', text }: { tone?: 'plain' | 'warn' | 'bad'; text: string } = $props();

  const Icon = $derived(tone === 'plain' ? Info : TriangleAlert);
</script>

<div class={tone} role={tone === 'bad' ? 'alert' : undefined}>
  <Icon size={15} />
  <p class="prose grow">{text}</p>
</div>

<style>
  div {
    display: flex;
    gap: 9px;
    padding: 9px 12px;
    border-radius: 8px;
    background: var(--sunken);

    :global(svg) {
      margin-top: 3px;
    }
  }

  .warn {
    background: var(--warn-soft);
    color: var(--warn);
  }

  .bad {
    background: var(--bad-soft);
    color: var(--bad);
  }
</style>
