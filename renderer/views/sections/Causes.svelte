<script lang="ts">
  import Wrench from '@lucide/svelte/icons/wrench';
  import { placeName } from '../../../app/present/explanation/words.ts';
  import type { Cause } from '../../../app/present/section.ts';
  import type { Host } from './host.ts';

  let { causes, lines }: { causes: Cause[]; lines: Host['lines'] } = $props();

  const unbroken = (text: string): string => text.replaceAll(' %', '\u00a0%');

  function open(cause: Cause): void {
    lines?.chooseAccess(cause.access);
    lines?.reveal(cause, true);
  }
</script>

<ul class="stack" aria-label="Causes">
  {#each causes as cause, at (at)}
    <li>
      <button class="card snug prose" onclick={() => open(cause)}>
        <span class="row wrap">
          <strong class="grow">{cause.name}</strong>
          <code class="link">{placeName(cause)}</code>
        </span>
        <span>{unbroken(cause.text)} <span class="muted">{unbroken(cause.size)}</span></span>
        {#if !lines?.haveRemedies}<span class="remedy" data-tone="good"><Wrench size={14} />{cause.remedy}</span>{/if}
      </button>
    </li>
  {/each}
</ul>

<style>
  ul {
    gap: 8px;
  }

  button {
    width: 100%;
    border-left: 3px solid var(--bad);
    white-space: normal;
  }

  .row {
    gap: 0 8px;
  }

  strong {
    min-width: fit-content;
  }

  .remedy {
    display: flex;
    gap: 6px;

    :global(svg) {
      margin-top: 3px;
    }
  }
</style>
