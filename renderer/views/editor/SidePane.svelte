<script lang="ts">
  import { deviceLabel } from '../../../app/model/devices/device.ts';
  import type { Diagnostic } from '../../../app/model/experiments/experiment.ts';
  import type { Project } from '../../state/editor/project.svelte.ts';
  import type { Panel } from '../../state/editor/open-project.ts';
  import { session } from '../../state/session.svelte.ts';
  import Select from '../../ui/Select.svelte';
  import ArgumentsPanel from './arguments/ArgumentsPanel.svelte';
  import AssemblyPanel from './AssemblyPanel.svelte';
  import CheckPanel from './CheckPanel.svelte';
  import GeneratedSource from './GeneratedSource.svelte';
  import OutputsPanel from './outputs/OutputsPanel.svelte';
  import ResultsPanel from './results/ResultsPanel.svelte';
  import Tabs from './Tabs.svelte';
  import WhyPanel from './WhyPanel.svelte';

  interface Props {
    project: Project;
    onwhy: () => void;
    onreveal: (diagnostic: Diagnostic, takesFocus?: boolean) => void;
  }
  let { project, onwhy, onreveal }: Props = $props();

  const PANELS = [
    { id: 'arguments', label: 'Arguments' },
    { id: 'results', label: 'Results' },
    { id: 'why', label: 'Why', title: 'What bounds the kernel, and the lines that cost most' },
    { id: 'outputs', label: 'Outputs' },
    { id: 'check', label: 'Memory', title: 'Memory check: bad accesses and races, found with Oclgrind' },
    { id: 'assembly', label: 'Assembly', title: "The compiler's PTX or machine code, with registers and spills" },
  ];

  const { trials } = $derived(project);
  const tabs = $derived(project.isBrook ? [...PANELS, { id: 'opencl', label: 'OpenCL' }] : PANELS);
</script>

<section class="card" aria-label="Experiment">
  <Tabs label="Panels" {tabs} value={project.panel} onchange={(id) => (project.panel = id as Panel)} />
  {#key project.panel}
    <div class="stack scrolling" role="tabpanel" tabindex="0" aria-label={project.panel}>
      {#if project.panel === 'arguments'}
        <ArgumentsPanel {project} />
      {:else if project.panel === 'results'}
        <ResultsPanel {project} />
      {:else if project.panel === 'why'}
        <WhyPanel {project} onask={onwhy} {onreveal} />
      {:else if project.panel === 'outputs'}
        <OutputsPanel {project} />
      {:else if project.panel === 'assembly'}
        <AssemblyPanel {project} />
      {:else if project.panel === 'opencl'}
        <GeneratedSource {project} isBeside />
      {:else}
        <CheckPanel {project} {onreveal} />
      {/if}
    </div>
  {/key}
  <footer class="row">
    {#if trials.device}
      <Select
        bare
        label="Device"
        options={session.devices.map((device) => ({ id: device.id, label: deviceLabel(device, session.devices) }))}
        value={trials.device.id}
        onchange={(device) => trials.setOptions({ device })}
      />
    {:else}
      <span class="muted">{session.deviceList ? 'No device was found' : 'Looking for devices…'}</span>
    {/if}
    <label class="row" title="Fewer samples, wider intervals">
      <input type="checkbox" bind:checked={() => trials.options.quick, (quick) => trials.setOptions({ quick })} />Quick
    </label>
  </footer>
</section>

<style>
  /* The tabs share the room that there is, so that all show in the narrowest panel. */
  section > :global([role='tablist'] > [role='tab']) {
    flex: 1 0 auto;
    justify-content: center;
    max-width: 100px;
    padding: 0 4px;
  }

  footer {
    justify-content: space-between;
    min-height: 45px;
    padding: 6px 16px;
    border-top: 1px solid var(--line);
  }
</style>
