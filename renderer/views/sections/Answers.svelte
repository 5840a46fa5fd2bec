<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { piecesOf } from '../../../app/present/pieces.ts';
  import type { BlockOf } from '../../../app/present/section.ts';

  let { answers, onopen }: { answers: BlockOf<'answers'>['answers']; onopen?: (workload: string) => void } = $props();
</script>

<ul>
  {#each answers as { question, text, kind, workload }, row (row)}
    <li>
      <button class="list-item flush" onclick={() => onopen?.(workload)}>
        <span class="question">{question}</span>
        <span class={{ muted: kind === 'unclear' }}>
          {#each piecesOf(text) as piece, at (at)}<span class={piece.kind}>{piece.text}</span>{/each}
        </span>
        <ChevronRight size={15} />
      </button>
    </li>
  {/each}
</ul>

<style>
  ul {
    margin: 8px -18px -6px;
  }

  li button {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 2fr) auto;
    gap: 18px;
    padding-right: 12px;
    border-top: 1px solid var(--line);
    line-height: 1.4;
    overflow-wrap: anywhere;

    :global(svg) {
      align-self: center;
      color: var(--muted);
    }
  }

  .question {
    font-weight: 580;
  }

  /* The figures of an unclear answer are noise. */
  span:not(.muted) > .figure {
    color: var(--accent);
    font-weight: 620;
    white-space: nowrap;
  }
</style>
