<script lang="ts">
  import type { Snippet } from 'svelte';
  import { fileNameOf, formatCount } from '../../../app/model/format.ts';
  import { placeName } from '../../../app/present/explanation/words.ts';
  import type { AccessOption, Block } from '../../../app/present/section.ts';
  import type { Host } from './host.ts';

  interface Props {
    options: AccessOption[];
    lines: Host['lines'];
    print: Snippet<[Block[], boolean]>;
  }
  let { options, lines, print }: Props = $props();

  const FIRST_SHOWN = 6;
  const MORE_SHOWN = 100;

  let count = $state(FIRST_SHOWN);
  let figure: HTMLElement;

  const chosen = $derived(options.find(({ index }) => index === lines?.access) ?? options[0]);
  const listed = $derived(options.filter((option, at) => at < count || option === chosen));
  const blocks = $derived(chosen.blocksOf());
  const hasOneFile = $derived(options.every(({ file }) => file === options[0].file));

  function choose(option: AccessOption): void {
    lines?.chooseAccess(option.index);
    lines?.reveal(option, false);
  }

  // The drawing comes into sight when the reader chooses one, and not when the page opens.
  const choices = $derived(lines?.choices);
  $effect(() => {
    if (choices) figure.scrollIntoView({ block: 'nearest' });
  });
</script>

<figure class="stack well" aria-label="The chosen access" bind:this={figure}>
  <figcaption class="prose"><b>{chosen.kind}</b> <code>{chosen.expression}</code></figcaption>
  {@render print(blocks, true)}
</figure>
<ul aria-label="Accesses, the costliest first">
  {#each listed as option (option.index)}
    <li>
      <button class="row list-item small" aria-pressed={option === chosen} onclick={() => choose(option)}>
        <span class="grow">
          <code class="clip" title={option.expression}>{option.expression}</code>
          <span class="muted clip" title={placeName(option)}>
            {option.kind}, {hasOneFile ? 'line ' : `${fileNameOf(option.file)}:`}{option.line}
          </span>
        </span>
        <span class="figures">
          <b data-tone={option.cost.tone}>{option.cost.text}</b>
          <span class="muted">{option.share} of the cost</span>
        </span>
      </button>
    </li>
  {/each}
</ul>
{#if options.length > listed.length}
  <button class="link small" onclick={() => (count += MORE_SHOWN)}>
    Show {formatCount(Math.min(MORE_SHOWN, options.length - listed.length))} more
  </button>
{/if}

<style>
  figure {
    gap: 6px;
    margin: 0;
    scroll-margin: 8px;
  }

  .list-item {
    padding-block: 4px;
  }

  [aria-pressed='true'] {
    background: var(--accent-soft);
  }

  code.clip {
    display: block;
  }

  .figures {
    display: grid;
    font-variant-numeric: tabular-nums;
    text-align: right;
  }

  .link {
    align-self: start;
    margin-left: 10px;
  }
</style>
