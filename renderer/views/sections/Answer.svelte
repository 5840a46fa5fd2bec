<script lang="ts">
  import Shield from '@lucide/svelte/icons/shield';
  import ShieldAlert from '@lucide/svelte/icons/shield-alert';
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import ShieldX from '@lucide/svelte/icons/shield-x';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { BlockOf } from '../../../app/present/section.ts';

  let { answer }: { answer: BlockOf<'answer'> } = $props();

  const SHIELDS = { good: ShieldCheck, muted: Shield, warn: ShieldAlert, bad: ShieldX };

  const { headline, tone, reason, sentences, check, cautions } = $derived(answer);
</script>

<div class="stack prose" role="group" aria-label="Answer">
  <p class="lead"><strong data-tone={tone}>{headline}</strong> <span>{reason}</span></p>
  {#each sentences as sentence, at (at)}<p>{sentence}</p>{/each}
  {#if check}
    {const Icon = $derived(SHIELDS[check.tone])}
    <p class="trust" data-tone={check.tone}><Icon size={15} />{check.text}</p>
  {/if}
  {#each cautions as caution, at (at)}<p class="trust" data-tone="warn"><TriangleAlert size={15} />{caution}</p>{/each}
</div>

<style>
  div {
    gap: 2px;
    white-space: normal;
  }

  .lead {
    font-size: 16px;
    line-height: 1.4;
  }

  /* A reason that does not fit beside the headline starts a line of its own. */
  .lead span {
    display: inline-block;
  }

  strong {
    margin-right: 4px;
    font-size: var(--headline-size, 21px);
    font-weight: 660;
    letter-spacing: -0.015em;
  }

  .trust {
    display: flex;
    gap: 6px;
    font-size: 13px;

    :global(svg) {
      flex: none;
      margin-top: 2px;
    }
  }
</style>
