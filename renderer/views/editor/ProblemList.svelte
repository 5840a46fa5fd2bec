<script lang="ts">
  import CircleX from '@lucide/svelte/icons/circle-x';
  import Info from '@lucide/svelte/icons/info';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { fileNameOf } from '../../../app/model/format.ts';
  import type { Diagnostic } from '../../../app/model/experiments/experiment.ts';

  let { diagnostics, onpick }: { diagnostics: Diagnostic[]; onpick: (diagnostic: Diagnostic) => void } = $props();
</script>

<ul aria-label="Problems">
  {#each diagnostics as diagnostic, at (at)}
    {const { severity, message, file, line, column } = $derived(diagnostic)}
    <li>
      <button class="row small list-item flush" title={message} onclick={() => onpick(diagnostic)}>
        {#if severity === 'error'}<CircleX data-tone="bad" size={14} />{:else if severity === 'note'}<Info
            data-tone="muted"
            size={14}
          />{:else}<TriangleAlert data-tone="warn" size={14} />{/if}
        <span class="grow clip">{message}</span>
        <code class="muted">{fileNameOf(file)}:{line}:{column}</code>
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
    padding: 3px 14px;
  }
</style>
