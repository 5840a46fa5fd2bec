<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import type { Language } from '../../app/present/section.ts';
  import { copyText } from '../state/actions.ts';
  import { gutterOf } from './gutter.ts';
  import { highlight } from './highlight.ts';
  import IconButton from './IconButton.svelte';

  let { label, text, language = 'plain' }: { label: string; text: string; language?: Language } = $props();

  const lines = $derived(highlight(text.trimEnd(), language));
  const gutter = $derived(gutterOf(text, language));
</script>

<div class="block well outlined">
  <div class={['code mono', { listing: language === 'listing' }]} role="group" aria-label={label}>
    {#each lines as tokens, line (line)}
      <div class="line" style:--numbers={gutter?.[line]?.length}>
        {#each gutter?.[line] ?? [] as number, column (column)}<i data-number={number} style:--column={column}
          ></i>{/each}{#each tokens as token, position (position)}<span class={token.kind}>{token.text}</span>{/each}
      </div>
    {/each}
  </div>
  <IconButton label="Copy {label}" title="Copy" icon={Copy} size={15} onclick={() => copyText(text)} />
</div>

<style>
  .block {
    position: relative;
  }

  .block > :global(button) {
    position: absolute;
    top: 4px;
    right: 4px;
  }

  .code {
    padding-right: 28px;
    line-height: 20px;
  }

  .line {
    position: relative;
    min-height: 20px;
    padding-left: calc(42px * var(--numbers, 0));
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }

  .listing {
    max-height: 480px;
    overflow-y: auto;
    tab-size: 2;
  }

  /* Drawn by the style sheet, so that a selection holds the code alone. */
  [data-number]::before {
    position: absolute;
    left: calc(42px * var(--column));
    width: 32px;
    color: var(--muted);
    content: attr(data-number);
    font-style: normal;
    text-align: right;
    white-space: nowrap;
  }

  /* A line never breaks between an option's dash and its name. */
  .option {
    display: inline-block;
  }

  .line:has(.inserted) {
    background: var(--good-soft);
    color: var(--good);
  }

  .line:has(.deleted) {
    background: var(--bad-soft);
    color: var(--bad);
  }
</style>
