<script lang="ts" module>
  export interface Tab {
    id: string;
    label: string;
    title?: string;
    isUnsaved?: boolean;
    errorCount?: number;
    /** Marks the tab, and says why. */
    warning?: string;
    /** Sits at the far end. */
    isApart?: boolean;
  }
</script>

<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { plural } from '../../../app/model/format.ts';

  interface Props {
    label: string;
    tabs: Tab[];
    value: string;
    onchange: (id: string) => void;
  }
  let { label, tabs, value, onchange }: Props = $props();

  let list: HTMLElement;

  function move(event: KeyboardEvent, from: number): void {
    const to = { ArrowRight: from + 1, ArrowLeft: from - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined || event.altKey) return;
    event.preventDefault();
    const at = (to + tabs.length) % tabs.length;
    onchange(tabs[at].id);
    list.querySelectorAll('button')[at].focus();
  }
</script>

<div role="tablist" aria-label={label} bind:this={list}>
  {#each tabs as tab, at (tab.id)}
    <button
      class={['row', { apart: tab.isApart }]}
      role="tab"
      title={tab.title}
      aria-selected={tab.id === value}
      tabindex={tab.id === value ? 0 : -1}
      onclick={() => onchange(tab.id)}
      onkeydown={(event) => move(event, at)}
    >
      {tab.label}
      {#if tab.errorCount}
        <span class="badge bad" role="img" aria-label={plural(tab.errorCount, 'error')}>{tab.errorCount}</span>
      {/if}
      {#if tab.warning}
        <span class="row" role="img" aria-label={tab.warning} title={tab.warning}>
          <TriangleAlert data-tone="warn" size={14} />
        </span>
      {:else if tab.isUnsaved}<span class="dot" role="img" aria-label="unsaved"></span>{/if}
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex: none;
    padding: 0 6px;
    overflow-x: auto;
    box-shadow: inset 0 -1px var(--line);
  }

  button {
    flex: none;
    gap: 6px;
    height: 38px;
    padding: 0 10px;
    color: var(--muted);
    font-weight: 540;
    outline-offset: -3px;

    &:hover {
      color: var(--text);
    }

    &[aria-selected='true'] {
      box-shadow: inset 0 -2px var(--accent);
      color: var(--text);
    }
  }

  .apart {
    margin-left: auto;
  }

  .badge {
    padding: 0 6px;
  }

  .dot {
    width: 7px;
    height: 7px;
    border-radius: 50%;
    background: var(--accent);
  }
</style>
