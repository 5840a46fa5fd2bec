<script lang="ts">
  import Bug from '@lucide/svelte/icons/bug';
  import { messageOf } from '../../app/model/errors.ts';
  import { editor } from '../state/editor/editor.svelte.ts';
  import { newExperiment } from '../state/editor/new-experiment.svelte.ts';
  import { navigation } from '../state/navigation.svelte.ts';
  import EmptyState from '../ui/EmptyState.svelte';
  import CaptureView from '../views/capture/CaptureView.svelte';
  import CompareView from '../views/compare/CompareView.svelte';
  import DevicesView from '../views/devices/DevicesView.svelte';
  import EditorView from '../views/editor/EditorView.svelte';
  import NewDialog from '../views/editor/NewDialog.svelte';
  import HistoryView from '../views/history/HistoryView.svelte';
  import TrendView from '../views/history/TrendView.svelte';
  import HomeView from '../views/home/HomeView.svelte';
  import RunView from '../views/run/RunView.svelte';
  import SetupView from '../views/setup/SetupView.svelte';

  /** Tab and Page Down then go on from the top of the new view. */
  const takeFocus = (main: HTMLElement): void => main.focus();

  // Once its file is closed, nothing could show a memory check or cancel it.
  $effect(() => {
    const check = editor.project?.memoryCheck;
    return () => void check?.cancel();
  });
</script>

{#each [navigation.view] as view (view)}
  <main tabindex="-1" {@attach takeFocus}>
    <svelte:boundary onerror={(error) => console.error(error)}>
      {#if view.name === 'run'}
        <RunView runId={view.runId} />
      {:else if view.name === 'trend'}
        <TrendView runId={view.runId} />
      {:else if view.name === 'compare'}
        <CompareView runIds={view.runIds} />
      {:else if view.name === 'setup'}
        <SetupView />
      {:else if view.name === 'history'}
        <HistoryView />
      {:else if view.name === 'devices'}
        <DevicesView />
      {:else if view.name === 'editor'}
        <EditorView />
      {:else if view.name === 'capture'}
        <CaptureView />
      {:else}
        <HomeView />
      {/if}

      {#snippet failed(error, reset)}
        <EmptyState icon={Bug} title="This view could not be drawn" text="Your runs are safe. {messageOf(error)}">
          <button class="button" onclick={reset}>Try again</button>
        </EmptyState>
      {/snippet}
    </svelte:boundary>
  </main>
{/each}
{#if newExperiment.isAsking}<NewDialog />{/if}

<style>
  main {
    position: relative;
    overflow-y: auto;
    outline: none;
    scroll-padding-block: 80px;
  }
</style>
