<script lang="ts">
  import { untrack } from 'svelte';
  import { argumentOf } from '../../../../app/model/experiments/editor.ts';
  import { formatAxisValue } from '../../../../app/model/format.ts';
  import { call } from '../../../state/bridge.ts';
  import { editor } from '../../../state/editor/editor.svelte.ts';
  import type { Project } from '../../../state/editor/project.svelte.ts';
  import { isFields } from '../../../state/editor/spec-text.ts';
  import { readEntries, valueAt } from '../../../state/editor/yaml-entries.ts';
  import { Query } from '../../../state/query.svelte.ts';
  import Callout from '../../../ui/Callout.svelte';
  import RunEstimate from '../../../ui/RunEstimate.svelte';
  import ArgumentField from './ArgumentField.svelte';

  let { project }: { project: Project } = $props();

  const VALUES_NAMED = 8;

  const { inspection, trials } = $derived(project);
  const isSound = $derived(inspection?.problems.length === 0);
  // From the text as it stands, which may be ahead of the inspection. Null makes the form read-only.
  const entries = $derived(inspection?.isBare ? null : readEntries(project.files[0].text));
  // A file that is opened with a mistake gets a form too, since that may be where the mistake was typed.
  const shown = $derived.by(() => {
    const args = valueAt(entries, ['args']);
    if (inspection?.arguments.length || !isFields(args)) return inspection?.arguments ?? [];
    return Object.entries(args).map(([name, spec]) => ({ ...argumentOf(name, spec), isOutput: false }));
  });
  // Asked after each inspection, not after each keystroke.
  const preview = new Query(() => {
    void [inspection, trials.options];
    return isSound && trials.device ? untrack(() => call('preview', trials.order())) : undefined;
  });
</script>

{#if inspection}
  {#if inspection.isBare && isSound}
    <div class="assumed stack well">
      <h2>What Weir assumed</h2>
      <ul aria-label="Assumptions">
        {#each inspection.assumptions as assumption, at (at)}<li>{assumption}</li>{/each}
      </ul>
      <div>
        <button class="button" onclick={() => editor.writeProposal(project)}>Change them in an experiment file</button>
      </div>
    </div>
  {/if}

  {#if !isSound}
    <Callout tone="warn" text="Nothing can run until the problems under the code are mended." />
  {:else if preview.error}
    <Callout tone="warn" text={preview.error} />
  {:else}
    <p><RunEstimate preview={preview.value} /></p>
  {/if}
  {#if inspection.info?.axes.length}
    <dl class="mono">
      {#each inspection.info.axes as { id } (id)}
        {const values = $derived(inspection.defaults[id] ?? [])}
        <dt class="muted">{id}</dt>
        <dd>
          {values.slice(0, VALUES_NAMED).map(formatAxisValue).join(', ')}{values.length > VALUES_NAMED ? ', …' : ''}
        </dd>
      {/each}
    </dl>
  {/if}

  {#each shown as argument (argument.name)}
    <ArgumentField
      {argument}
      spec={entries ? valueAt(entries, ['args', argument.name]) : argument.spec}
      isReadOnly={!entries}
      oninput={(keys, value) => project.setValue(['args', argument.name, ...keys], value)}
    />
  {/each}
  {#if !inspection.isBare}
    {#each inspection.assumptions as assumption, at (at)}<Callout text={assumption} />{/each}
  {/if}
{/if}

<style>
  .assumed {
    gap: 8px;
    background: var(--accent-soft);

    h2 {
      font-size: 13.5px;
    }

    ul {
      padding-left: 16px;
      font-size: 12.5px;
      list-style: disc;
      overflow-wrap: anywhere;
    }
  }

  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 2px 14px;
    margin-top: -6px;
    overflow-wrap: anywhere;
  }
</style>
