<script lang="ts">
  import { untrack } from 'svelte';
  import * as z from 'zod';
  import type { Diagnostic } from '../../../app/model/experiments/experiment.ts';
  import { receiveCommands } from '../../state/commands.svelte.ts';
  import type { Project } from '../../state/editor/project.svelte.ts';
  import { recall, remember } from '../../state/remembered.ts';
  import { attempt } from '../../state/toasts.svelte.ts';
  import { passFocusOn } from '../../ui/focus.ts';
  import CodePane from './CodePane.svelte';
  import SidePane from './SidePane.svelte';
  import Splitter from './Splitter.svelte';
  import Toolbar from './Toolbar.svelte';

  let { project }: { project: Project } = $props();

  const INSPECT_DELAY_MS = 400;
  const BUILD_DELAY_MS = 400;

  let codePane: { find(): void; reveal(diagnostic: Diagnostic, takesFocus?: boolean): Promise<void> };
  // Brook's side panel shows the generated OpenCL, so it is wider and has its own remembered width.
  const shareKey = $derived(project.isBrook ? 'editor-brook-share' : 'editor-side-share');
  let sideShare = $derived(recall(shareKey, z.number()) ?? (project.isBrook ? 50 : 33));

  // As text, so that an equal choice starts no build.
  const buildChoice = $derived(
    JSON.stringify([project.params, project.trials.device?.id, project.panel === 'assembly']),
  );

  /** Goes to the experiment's first mistake instead, if it has one. */
  async function ifSound(start: () => Promise<void>): Promise<void> {
    await project.refresh();
    await project.inspect();
    const problem = project.inspection?.problems.at(0);
    if (problem) await codePane.reveal({ ...problem, severity: 'error' });
    else await start();
  }

  const run = (): Promise<void> => attempt(() => ifSound(() => project.trials.run()));
  const why = (): Promise<void> => attempt(() => ifSound(() => project.why.start()));

  receiveCommands({
    run,
    why,
    save: () => project.save(),
    find: () => codePane.find(),
    runIds: () => (project.trials.latest ? [project.trials.latest.runId] : []),
  });

  $effect(() => remember(shareKey, sideShare));
  $effect(() => {
    void project.texts;
    const timer = setTimeout(() => attempt(() => project.inspect()), INSPECT_DELAY_MS);
    return () => clearTimeout(timer);
  });
  $effect(() => {
    void [project.texts, buildChoice, project.compiler.mayLoad];
    const timer = setTimeout(() => project.compiler.build(), BUILD_DELAY_MS);
    return () => clearTimeout(timer);
  });
  $effect(() => {
    const { latest, isRunning } = project.trials;
    if (latest && !isRunning) void untrack(() => attempt(() => project.compiler.readBuildLogs()));
  });
</script>

<div class="workspace" {@attach passFocusOn}>
  <Toolbar {project} onrun={run} onwhy={why} />
  <div class="panes" style:--side-width="{sideShare}%" style:--tabs-width="{project.isBrook ? 448 : 386}px">
    <CodePane {project} bind:this={codePane} />
    <Splitter label="Width of the side panel" value={sideShare} onchange={(share) => (sideShare = share)} />
    <SidePane {project} onwhy={why} onreveal={(...given) => codePane.reveal(...given)} />
  </div>
</div>

<style>
  .workspace {
    display: flex;
    flex-direction: column;
    gap: 12px;
    height: 100%;
    padding: 16px;
  }

  .panes {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) 10px max(var(--tabs-width), var(--side-width));
    min-height: 0;

    > :global(.card) {
      display: flex;
      flex-direction: column;
      overflow: hidden;
    }
  }
</style>
