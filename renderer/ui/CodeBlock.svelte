<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import type { Language } from '../../app/present/section.ts';
  import { copyText } from '../state/actions.ts';
  import { highlight } from './highlight.ts';
  import IconButton from './IconButton.svelte';

  let { label, text, language = 'plain' }: { label: string; text: string; language?: Language } = $props();

  const lines = $derived(highlight(text.trimEnd(), language));
</script>

<div class="block well outlined">
  <div
    class={['code mono', { numbered: language === 'opencl', listing: language === 'listing' }]}
    role="group"
    aria-label={label}
  >
    {#each lines as tokens, line (line)}
      <div class="line">
        {#each tokens as token, position (position)}<span class={token.kind}>{token.text}</span>{/each}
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
    counter-reset: line;
    line-height: 20px;
  }

  .line {
    min-height: 20px;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }

  .listing {
    max-height: 480px;
    overflow-y: auto;
    tab-size: 2;
  }

  .numbered .line {
    position: relative;
    padding-left: 42px;

    &::before {
      position: absolute;
      left: 0;
      width: 28px;
      color: var(--muted);
      content: counter(line);
      counter-increment: line;
      text-align: right;
      white-space: nowrap;
    }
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
