<script lang="ts">
  import Pin from '@lucide/svelte/icons/pin';
  import Undo2 from '@lucide/svelte/icons/undo-2';
  import { diffOf, listingOf } from '../../../../app/analysis/compare/line-diff.ts';
  import type { Edits } from '../../../../app/model/experiments/experiment.ts';
  import { fileNameOf, plural } from '../../../../app/model/format.ts';
  import type { Version } from '../../../../app/model/results/versions.ts';
  import { versionSummary } from '../../../../app/present/versions.ts';
  import { call } from '../../../state/bridge.ts';
  import type { Project } from '../../../state/editor/project.svelte.ts';
  import { navigation } from '../../../state/navigation.svelte.ts';
  import { Query } from '../../../state/query.svelte.ts';
  import { attempt, toasts } from '../../../state/toasts.svelte.ts';
  import Callout from '../../../ui/Callout.svelte';
  import CodeBlock from '../../../ui/CodeBlock.svelte';
  import Modal from '../../../ui/Modal.svelte';

  let { project, version, onclose }: { project: Project; version: Version; onclose: () => void } = $props();

  const { versions } = $derived(project.trials);
  const isPinned = $derived(versions.pinned?.number === version.number);
  const kept = new Query(() => call('textsOf', version.runId));
  const changes = $derived(
    Object.entries(kept.value ?? {}).flatMap(([path, text]) => {
      const name = fileNameOf(path);
      const now = path in project.texts ? listingOf(name, project.texts[path]) : undefined;
      const diff = diffOf(listingOf(name, text), now);
      return diff === '' ? [] : { path, name, diff };
    }),
  );

  /** A file that the restored text names again gets its tab only then. */
  async function bringBack(texts: Edits, { number }: Version): Promise<void> {
    for (let done = 0, before = -1; done > before; await project.inspect()) {
      const files = project.files.filter(({ path }) => path in texts);
      for (const file of files) file.edit(texts[file.path]);
      [before, done] = [done, files.length];
    }
    const missing = Object.keys(texts).filter((path) => !(path in project.texts));
    const lack =
      missing.length > 0 ? ` Not restored, since it is not open: ${missing.map(fileNameOf).join(', ')}.` : '';
    toasts.show({ text: `Version ${number} is back, unsaved. Undo takes it away again.${lack}` });
  }
</script>

<Modal title="Version {version.number}" {onclose}>
  {#snippet children(close)}
    <p class="muted">{versionSummary(version)}</p>
    {#if kept.error}
      <Callout tone="bad" text={kept.error} />
    {:else if kept.value && changes.length === 0}
      <Callout text="This is the text as it stands." />
    {/if}
    {#each changes as { path, name, diff } (path)}
      {#if typeof diff === 'number'}
        <Callout text="The change to {name} is too large to show: at least {plural(diff, 'line')}." />
      {:else}
        <h3>{name}, from then to now</h3>
        <CodeBlock label="the changes to {name}" text={diff.replace(/^---.*\n\+\+\+.*\n/, '')} language="diff" />
      {/if}
    {/each}
    <div class="row wrap">
      <button class="link" onclick={() => navigation.go({ name: 'run', runId: version.runId })}>Its run</button>
      <span class="grow"></span>
      <button
        class="button"
        onclick={() => ((versions.choice = isPinned ? 'last-good' : { runId: version.runId }), close())}
      >
        <Pin size={14} />{isPinned ? 'Unpin' : 'Pin, to compare with it'}
      </button>
      <button
        class="button primary"
        disabled={changes.length === 0}
        onclick={() => (void attempt(() => bringBack(kept.value ?? {}, version)), close())}
      >
        <Undo2 size={14} />Bring it back
      </button>
    </div>
  {/snippet}
</Modal>
