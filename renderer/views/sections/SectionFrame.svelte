<script lang="ts">
  import Cpu from '@lucide/svelte/icons/cpu';
  import Gpu from '@lucide/svelte/icons/gpu';
  import ImageDown from '@lucide/svelte/icons/image-down';
  import type { Snippet } from 'svelte';
  import { readingOf } from '../../../app/present/charts/any-chart.ts';
  import type { Section } from '../../../app/present/section.ts';
  import { savePng } from '../../charts/save-png.ts';
  import Badge from '../../ui/Badge.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import ParamChips from '../../ui/ParamChips.svelte';

  /** An outermost section is a card, unless it is bare. */
  let { section, isInner, children }: { section: Section; isInner: boolean; children: Snippet } = $props();

  let isOpen = $state(false);

  const { title, style, badge, device, blocks, isAnswer } = $derived(section);
  const Icon = $derived(device === 'cpu' ? Cpu : Gpu);
  const chart = $derived(blocks.find((block) => block.kind === 'chart')?.chart);
  const shared = $derived(blocks.find((block) => block.kind === 'table')?.shared);
  const isQuestion = $derived(isAnswer && !device);
  const reading = $derived(chart ? readingOf(chart) : '');
  const caption = $derived(section.caption ?? (isQuestion ? '' : reading));
</script>

{#snippet labels()}
  {#if badge}<Badge cell={badge} />{/if}
  {#if shared}<ParamChips {...shared} />{/if}
  {#if chart && style !== 'bare'}
    <IconButton
      label="Save “{title}” as PNG"
      title="Save as PNG"
      icon={ImageDown}
      onclick={() => savePng(chart, 'weir-chart')}
    />
  {/if}
{/snippet}

{#snippet untitled()}
  {#if caption || badge || Object.keys(shared?.params ?? {}).length > 0}
    <div class="row wrap">
      {#if caption}<p class="muted small grow">{caption}</p>{/if}{@render labels()}
    </div>
  {/if}
  {@render children()}
{/snippet}

{#if style === 'bare'}
  <section class="stack" aria-label={title}>{@render untitled()}</section>
{:else if style}
  <details class={{ 'card padded': !isInner }} bind:open={isOpen}>
    <summary>{title}</summary>
    <!-- What is folded can be long, so it is drawn only once it is opened. -->
    {#if isOpen}<div class="stack">{@render untitled()}</div>{/if}
  </details>
{:else}
  <section class={['stack', { 'card padded': !isInner, part: isInner, question: isQuestion }]} aria-label={title}>
    <header class={['row wrap', { device }]}>
      {#if device}<Icon class="icon-tile" size={22} />{/if}
      <div class="grow">
        <svelte:element this={isInner ? 'h3' : 'h2'} class="prose" data-tone={section.tone}>{title}</svelte:element>
        {#if caption}<p class="muted small">{caption}</p>{/if}
      </div>
      {@render labels()}
    </header>
    {@render children()}
    <!-- Nothing comes between a question and its answer. -->
    {#if isQuestion && reading}<p class="muted small">{reading}</p>{/if}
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

  /* Folds that follow each other share one card. */
  details.card:has(+ :global(details.card)) {
    margin-bottom: -13px;
    border-end-start-radius: 0;
    border-end-end-radius: 0;
  }

  :global(details.card) + details.card {
    border-start-start-radius: 0;
    border-start-end-radius: 0;
  }

  details.padded {
    padding-block: 8px;
  }

  .question {
    gap: 2px;

    > header :global(:is(h2, h3)) {
      color: var(--accent);
      font-size: 14px;
    }

    > :global(:is([role='img'], .columns, details)) {
      margin-top: 8px;
    }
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
