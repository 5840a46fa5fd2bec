<script lang="ts">
  import Cpu from '@lucide/svelte/icons/cpu';
  import Gpu from '@lucide/svelte/icons/gpu';
  import ImageDown from '@lucide/svelte/icons/image-down';
  import type { Snippet } from 'svelte';
  import { readingOf } from '../../../app/present/charts/any-chart.ts';
  import { cautionOf, type Section } from '../../../app/present/section.ts';
  import { savePng } from '../../charts/save-png.ts';
  import Badge from '../../ui/Badge.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import ParamChips from '../../ui/ParamChips.svelte';
  import type { Host } from './host.ts';

  /** An outermost section is a card, unless it is bare. */
  let { section, host, isInner, children }: { section: Section; host: Host; isInner: boolean; children: Snippet } =
    $props();

  /** A chart of so few points shares its row with another. */
  const MAX_SMALL_POINTS = 7;

  let isOpen = $state(false);

  const { title, style, slot, badge, device, blocks } = $derived(section);
  const Icon = $derived(device === 'cpu' ? Cpu : Gpu);
  const chart = $derived(blocks.find((block) => block.kind === 'chart')?.chart);
  const shared = $derived(blocks.find((block) => block.kind === 'table')?.shared);
  const caption = $derived(section.caption ?? (chart && readingOf(chart)));
  const isSmall = $derived(
    chart && 'categories' in chart && chart.series.flatMap(({ points }) => points).length <= MAX_SMALL_POINTS,
  );
</script>

{#snippet labels()}
  {#if shared}<ParamChips {...shared} />{/if}
  {#if badge}<Badge cell={badge} />{/if}
{/snippet}

{#snippet untitled()}
  {#if caption}<p class="muted small">{caption}</p>{/if}
  {#if badge ?? Object.keys(shared?.params ?? {}).length}<div class="row wrap">{@render labels()}</div>{/if}
  {@render children()}
{/snippet}

{#if slot}
  {@render host.slots?.[slot]?.()}
{:else if style === 'bare'}
  <section class="stack" aria-label={title}>{@render untitled()}</section>
{:else if style}
  <details class={{ 'card padded': !isInner }} bind:open={isOpen}>
    <summary>{title}</summary>
    <!-- What is folded can be long, so it is drawn only once it is opened. -->
    {#if isOpen}<div class="stack">{@render untitled()}</div>{/if}
  </details>
{:else}
  <section class={['stack', { 'card padded': !isInner, part: isInner, half: isSmall }]} aria-label={title}>
    <header class={['row wrap', { device }]}>
      {#if device}<Icon class="icon-tile" size={22} />{/if}
      <div class="grow">
        <svelte:element this={isInner ? 'h3' : 'h2'} class="prose" data-tone={section.tone}>{title}</svelte:element>
        {#if caption}<p class="muted small">{caption}</p>{/if}
      </div>
      {@render labels()}
      {#if chart}
        {const save = () => savePng(chart, 'weir-chart', { title, subtitle: cautionOf(chart) })}
        <IconButton label="Save “{title}” as PNG" title="Save as PNG" icon={ImageDown} onclick={save} />
      {/if}
    </header>
    {@render children()}
  </section>
{/if}

<style>
  .stack {
    min-width: 0;
    gap: 8px;
  }

  .padded {
    padding-block: 12px;
  }

  /* Rules divide a card into its parts. */
  .card > :global(:is(.part, details)) {
    margin-inline: -18px;
    padding: 10px 18px 0;
    border-top: 1px solid var(--line);
  }

  section.half {
    flex: 1 1 max(420px, 40%);
  }

  details > .stack {
    margin-top: 10px;
  }

  header .grow {
    min-width: min(100%, 160px);
  }

  .device {
    gap: 12px;
    margin-block: 4px;

    :global(h2) {
      font-size: 19px;
      line-height: 1.3;
    }
  }
</style>
