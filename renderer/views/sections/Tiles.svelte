<script lang="ts">
  import Shield from '@lucide/svelte/icons/shield';
  import ShieldAlert from '@lucide/svelte/icons/shield-alert';
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import type { BlockOf, Tile } from '../../../app/present/section.ts';
  import Badge from '../../ui/Badge.svelte';
  import ParamChips from '../../ui/ParamChips.svelte';
  import Warnings from '../../ui/Warnings.svelte';
  import type { Host } from './host.ts';

  let { tiles, look, host }: Pick<BlockOf<'tiles'>, 'tiles' | 'look'> & { host: Host } = $props();

  const SHIELDS = { good: ShieldCheck, muted: Shield, warn: ShieldAlert, bad: ShieldAlert };

  const open = (target: number | string): void =>
    typeof target === 'number' ? host.openCase?.(target) : host.openWorkload?.(target);
</script>

{#snippet content({ label, scope, value, unit, aside, badge, shield, params = {}, warnings, detail, tally = [] }: Tile)}
  {const Icon = $derived(shield && SHIELDS[shield])}
  <span class="row line">
    <span class="eyebrow">{label}</span> <b class="clip" title={scope}>{scope}</b>
  </span>
  <span class="row wrap line">
    <strong class="row" data-tone={shield === 'muted' ? undefined : shield}>
      {#if Icon}<Icon size={24} />{/if}{value}
    </strong>
    {unit} <span class="muted small">{aside}</span>
    {#if badge}<Badge cell={badge} />{/if}
  </span>
  {#if Object.keys(params).length > 0}<ParamChips {params} />{/if}
  <Warnings lines={warnings} />
  {#if detail}<span class="muted small prose">{detail}</span>{/if}
  {#if tally.length > 0}<span class="row wrap line">
      {#each tally as cell, at (at)}<Badge {cell} />{/each}
    </span>{/if}
{/snippet}

<div class={look}>
  {#each tiles as tile, at (at)}
    {const { opens } = $derived(tile)}
    {#if opens === undefined}
      <div class={['stack tile', { card: look === 'cards' }]}>{@render content(tile)}</div>
    {:else}
      <button class={['stack tile', { card: look === 'cards' }]} onclick={() => open(opens)}>
        {@render content(tile)}
      </button>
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

  .eyebrow {
    white-space: nowrap;
  }

  strong {
    font-size: clamp(18px, 1.9vw, 25px);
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

  .cards {
    display: flex;
    flex-wrap: wrap;
    gap: 12px;

    .tile {
      flex: 1 1 170px;
      padding: 13px 18px;
    }

    strong {
      font-size: 27px;
    }

    button.tile {
      flex: 3 1 280px;

      .eyebrow {
        color: var(--accent);
      }
    }
  }

  .grid {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: 8px;

    .tile {
      gap: 0;
      padding: 9px 12px;
      border-radius: 8px;
      background: var(--sunken);
    }

    button:hover {
      background: var(--accent-soft);
    }
  }
</style>
