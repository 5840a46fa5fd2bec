<script lang="ts">
  import type { BlockOf, Tile } from '../../../app/present/section.ts';
  import type { Host } from './host.ts';

  let { tiles, look, host }: Pick<BlockOf<'tiles'>, 'tiles' | 'look'> & { host: Host } = $props();
</script>

{#snippet content({ label, value, unit, aside, detail }: Tile)}
  <span class="label clip" title={label}>{label}</span>
  <span class="row wrap line"><strong>{value}</strong> {unit} <span class="muted small">{aside}</span></span>
  {#if detail}<span class="muted small prose">{detail}</span>{/if}
{/snippet}

<div class={look}>
  {#each tiles as tile, at (at)}
    {const { opens } = $derived(tile)}
    {#if opens === undefined}
      <div class="stack tile">{@render content(tile)}</div>
    {:else}
      <button class="stack tile" onclick={() => host.openWorkload?.(opens)}>{@render content(tile)}</button>
    {/if}
  {/each}
</div>

<style>
  .tile {
    gap: 4px;
  }

  .line {
    align-items: baseline;
    gap: 0 5px;
  }

  .label {
    color: var(--muted);
    font-size: 12px;
    font-weight: 600;
  }

  strong {
    font-size: clamp(16px, 1.6vw, 22px);
    font-weight: 650;
    letter-spacing: -0.02em;
    line-height: 1.2;
    white-space: nowrap;
  }

  .plain {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(180px, 1fr));
    gap: 12px 20px;
  }

  .grid {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: 8px;

    .tile {
      gap: 0;
      padding: 6px 12px;
      border-radius: 8px;
      background: var(--sunken);
    }

    button:hover {
      background: var(--accent-soft);
    }
  }
</style>
