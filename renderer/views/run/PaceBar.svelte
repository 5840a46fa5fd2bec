<script lang="ts">
  import type { Standing } from './rankings.ts';

  let { standing }: { standing: Standing | undefined } = $props();
</script>

{#if standing}
  {const percent = $derived(standing.pace * 100)}
  <span
    class={['row small', { unbeaten: standing.isUnbeaten }]}
    title={standing.isUnbeaten ? 'The fastest, or too close to it to call' : undefined}
  >
    <span class="track"><span style:width="{percent}%"></span></span>
    {percent.toFixed(percent < 9.5 ? 1 : 0)} %
  </span>
{/if}

<style>
  .row {
    color: var(--muted);
    white-space: nowrap;
  }

  .track {
    flex: none;
    width: clamp(36px, 5vw, 80px);
    height: 6px;
    border-radius: 3px;
    background: var(--hover);

    span {
      display: block;
      height: 100%;
      border-radius: 3px;
      background: var(--line-strong);
    }
  }

  @media (width < 1150px) {
    .track {
      display: none;
    }
  }

  .unbeaten {
    color: var(--accent);
    font-weight: 600;

    .track span {
      background: var(--accent);
    }
  }
</style>
