<script lang="ts">
  import { untrack } from 'svelte';
  import { argumentOf } from '../../../../app/model/experiments/editor.ts';
  import { fileNameOf } from '../../../../app/model/format.ts';
  import { call } from '../../../state/bridge.ts';
  import { sectionOf } from '../../../state/editor/form-changes.ts';
  import type { Project } from '../../../state/editor/project.svelte.ts';
  import { Query } from '../../../state/query.svelte.ts';
  import { attempt } from '../../../state/toasts.svelte.ts';
  import Callout from '../../../ui/Callout.svelte';
  import RunEstimate from '../../../ui/RunEstimate.svelte';
  import ArgumentField from './ArgumentField.svelte';
  import CheckFields from './CheckFields.svelte';
  import LaunchFields from './LaunchFields.svelte';
  import Settings from './Settings.svelte';

  let { project }: { project: Project } = $props();

  const { inspection, trials, form, proposal } = $derived(project);
  const isSound = $derived(inspection?.problems.length === 0);
  // A file that is opened with a mistake gets a form too, since that may be where the mistake was typed.
  const shown = $derived.by(() => {
    if (inspection?.arguments.length) return inspection.arguments;
    return Object.entries(sectionOf(form.entries, 'args')).map(([name, spec]) => ({
      ...argumentOf(name, spec),
      isOutput: false,
    }));
  });
  // Asked after each inspection, not after each keystroke.
  const preview = new Query(() => {
    void [inspection, trials.options];
    return isSound && trials.device ? untrack(() => call('preview', trials.order())) : undefined;
  });

  async function writeProposal(): Promise<void> {
    const file = project.experimentFile();
    await file.save();
    project.tab = file.path;
  }
</script>

{#if inspection}
  <!-- These lines keep their height, so that no box moves while it is typed in. -->
  <div>
    {#if !isSound}
      <p class="clip" data-tone="warn">Mend the problems under the code to run.</p>
    {:else if preview.error}
      <Callout tone="warn" text={preview.error} />
    {:else}
      <p><RunEstimate preview={preview.value} />&nbsp;</p>
    {/if}
    {#if proposal}
      <p class="muted small clip">Weir guessed these. A change starts {fileNameOf(proposal.path)}.</p>
    {:else if project.isOnlyProposed}
      <p class="muted small row">
        <span class="clip">{project.files[0].name} is not saved yet.</span>
        <button class="link" onclick={() => attempt(() => project.dropExperimentFile())}>Discard it</button>
      </p>
    {/if}
  </div>

  <Settings {form} section="values" />
  <Settings {form} section="defines" offered={inspection.macros} />
  <LaunchFields {project} />
  <CheckFields {project} />
  {#each shown as argument (argument.name)}<ArgumentField {argument} {form} />{/each}

  {#if proposal && isSound}
    <div class="assumed stack well">
      <h2>What Weir assumed</h2>
      <ul aria-label="Assumptions">
        {#each inspection.assumptions as assumption, at (at)}<li>{assumption}</li>{/each}
      </ul>
      <div>
        <button class="button" onclick={() => attempt(writeProposal)}>Change them in an experiment file</button>
      </div>
    </div>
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

  .link {
    flex: none;
  }
</style>
