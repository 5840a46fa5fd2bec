<script lang="ts">
  import type { CaptureFolders } from '../../../app/model/ipc/capture.ts';
  import { captureBlocks } from '../../../app/present/capture.ts';
  import { call } from '../../state/bridge.ts';
  import { receiveCommands } from '../../state/commands.svelte.ts';
  import { editor } from '../../state/editor/editor.svelte.ts';
  import { attempt } from '../../state/toasts.svelte.ts';
  import Callout from '../../ui/Callout.svelte';
  import CodeBlock from '../../ui/CodeBlock.svelte';
  import Panel from '../../ui/Panel.svelte';
  import Blocks from '../sections/Blocks.svelte';
  import { capturer } from './capturer.svelte.ts';

  let folders = $state.raw<CaptureFolders>();
  void attempt(async () => (folders = await call('captureFolders')));
  receiveCommands({ run: () => capturer.start() });

  const { isBusy, result, progress, failure } = $derived(capturer);
  const isRunning = $derived(isBusy && progress?.isRunning);
  const written = $derived(progress?.written ?? null);

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    void capturer.start();
  }

  function open(index: number): void {
    const file = result?.kernels[index].file;
    if (result && file) void editor.open(`${result.folder}/${file}`);
  }
</script>

{#snippet folder(which: keyof CaptureFolders, label: string)}
  {const shown = $derived(folders?.[which] ?? 'A new folder in the data folder')}
  <div class="field">
    <span>{label}</span>
    <button
      type="button"
      class="button"
      aria-label="{label}: {shown}"
      title={shown}
      disabled={isBusy}
      onclick={() => attempt(async () => (folders = await call('chooseCaptureFolder', which)))}
    >
      <span class="clip">{shown}</span>
    </button>
  </div>
{/snippet}

<div class="page">
  <header>
    <h1>Capture from a program</h1>
    <p class="muted">Run any OpenCL program, see which kernels take its time, and open one with its real data.</p>
  </header>

  <form class="card padded stack" onsubmit={submit}>
    <label class="field">
      <span>Command</span>
      <input
        class="mono"
        required
        maxlength="2000"
        spellcheck="false"
        placeholder="python3 simulate.py --steps 10"
        bind:value={capturer.command}
      />
    </label>
    <div class="settings">
      {@render folder('working', 'Run in')}
      {@render folder('output', 'Write to')}
      <label class="field">
        <span>Only these kernels</span>
        <input spellcheck="false" placeholder="All" bind:value={capturer.kernels} />
      </label>
      <label class="field">
        <span>Launch number</span>
        <input type="number" required min="1" step="1" bind:value={capturer.launch} />
      </label>
    </div>
    <div class="row">
      <p class="muted small grow" role="status">
        {#if isRunning}The program is running.
        {:else if isBusy && written !== null}Writing the experiments: {Math.floor(100 * written)} %
        {:else}A capture holds the program's own data and source.{/if}
      </p>
      {#if isRunning || (isBusy && written !== null)}
        <button type="button" class="button" onclick={() => attempt(() => call('stopCapture'))}>
          {isRunning ? 'Stop the program' : 'Skip the trial launches'}
        </button>
      {/if}
      <button class="button primary" disabled={isBusy}>Capture</button>
    </div>
  </form>

  {#if failure}<Callout tone="bad" text={failure} />{/if}
  {#if result && !isBusy}
    <Panel
      title="Kernels by device time"
      caption={result.kernels.some(({ file }) => file) ? 'Click one to open it in the editor.' : undefined}
    >
      <Blocks blocks={captureBlocks(result)} host={{ openCase: open, noun: 'kernel' }} />
    </Panel>
  {/if}
  {#if progress?.printed}
    <Panel title="What the program printed">
      <CodeBlock label="The program's output" text={progress.printed} language="plain" />
    </Panel>
  {/if}
</div>

<style>
  .settings {
    display: grid;
    grid-template-columns: minmax(0, 3fr) minmax(0, 3fr) minmax(0, 2fr) 120px;
    gap: 12px;

    .button {
      justify-content: flex-start;
      width: 100%;
    }
  }
</style>
