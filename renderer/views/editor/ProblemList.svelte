<script lang="ts">
  import CircleX from '@lucide/svelte/icons/circle-x';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { fileNameOf } from '../../../app/analysis/compare/dimensions.ts';
  import type { Diagnostic } from '../../../app/model/experiments/experiment.ts';

  let { diagnostics, onpick }: { diagnostics: Diagnostic[]; onpick: (diagnostic: Diagnostic) => void } = $props();
</script>

<ul aria-label="Problems">
  {#each diagnostics as diagnostic, at (at)}
    {const { severity, message, file, line } = $derived(diagnostic)}
    <li>
      <button class="row small {severity}" title={message} onclick={() => onpick(diagnostic)}>
        {#if severity === 'error'}<CircleX size={14} />{:else}<TriangleAlert size={14} />{/if}
        <span class="grow clip">{message}</span>
        <code class="muted">{fileNameOf(file)}:{line}</code>
      </button>
    </li>
  {/each}
</ul>

<style>
  ul {
    flex: none;
    max-height: 118px;
    padding: 4px 0;
    overflow-y: auto;
    border-top: 1px solid var(--line);
    background: var(--sunken);
  }

  button {
    width: 100%;
    padding: 3px 14px;
    outline-offset: -2px;

    &:hover {
      background: var(--hover);
    }

    :global(svg) {
      color: var(--warn);
    }

    &.error :global(svg) {
      color: var(--bad);
    }
  }
</style>
