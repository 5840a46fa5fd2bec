<script lang="ts">
  import { call } from '../../state/bridge.ts';
  import type { Project } from '../../state/editor/project.svelte.ts';
  import { Query } from '../../state/query.svelte.ts';
  import Callout from '../../ui/Callout.svelte';
  import CodeBlock from '../../ui/CodeBlock.svelte';
  import CasePicker from './CasePicker.svelte';

  /** `isBeside` puts it in the side panel, which pads and scrolls it. */
  let { project, isBeside = false }: { project: Project; isBeside?: boolean } = $props();

  const generated = new Query(() => {
    void project.texts;
    return call('generatedSource', { ...project.subject, params: project.params });
  });
</script>

<div class={['stack', { scrolling: !isBeside }]}>
  <CasePicker {project} used={generated.value?.params} />
  {#if generated.error}
    <Callout
      tone="bad"
      text={project.inspection?.problems.length
        ? 'The source is shown once the problems under the code are mended.'
        : generated.error}
    />
  {:else if generated.value}
    {const { options, source } = $derived(generated.value)}
    {#if options.length > 0 && !isBeside}
      <CodeBlock label="build options" language="options" text={options.join(' ')} />
    {/if}
    <CodeBlock label="generated source" language="opencl" text={source} />
  {/if}
</div>
