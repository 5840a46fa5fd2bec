<script lang="ts">
  import { call } from '../../state/bridge.ts';
  import { Query } from '../../state/query.svelte.ts';
  import Callout from '../../ui/Callout.svelte';
  import CodeBlock from '../../ui/CodeBlock.svelte';
  import CasePicker from './CasePicker.svelte';
  import type { Project } from './project.svelte.ts';

  let { project }: { project: Project } = $props();

  const generated = new Query(() => {
    void project.texts;
    return call('generatedSource', { ...project.subject, params: project.params });
  });
</script>

<div class="stack">
  <CasePicker {project} used={generated.value?.params} />
  {#if generated.error}
    <Callout tone="bad" text={generated.error} />
  {:else if generated.value}
    {const { options, source } = $derived(generated.value)}
    {#if options.length > 0}<CodeBlock label="build options" language="options" text={options.join(' ')} />{/if}
    <CodeBlock label="generated source" language="opencl" text={source} />
  {/if}
</div>

<style>
  div {
    flex: 1;
    padding: 14px 16px;
    overflow-y: auto;
  }
</style>
