<script lang="ts">
  import Info from '@lucide/svelte/icons/info';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';

  let { tone = 'plain', text }: { tone?: 'plain' | 'warn' | 'bad'; text: string } = $props();

  const Icon = $derived(tone === 'plain' ? Info : TriangleAlert);
</script>

<div class="well {tone}" role={tone === 'bad' ? 'alert' : undefined}>
  <Icon size={15} />
  <p class="prose grow">{text}</p>
</div>

<style>
  div {
    display: flex;
    gap: 9px;

    :global(svg) {
      margin-top: 3px;
    }
  }
</style>
