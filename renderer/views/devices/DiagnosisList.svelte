<script lang="ts">
  import type { Diagnosis } from '../../../app/model/devices/runtimes.ts';
  import Callout from '../../ui/Callout.svelte';
  import CodeBlock from '../../ui/CodeBlock.svelte';
  import Panel from '../../ui/Panel.svelte';

  let { diagnoses }: { diagnoses: Diagnosis[] } = $props();
</script>

<Panel title="Diagnosis">
  {#each diagnoses as { severity, message, fix, commands }, at (at)}
    <Callout tone={severity === 'problem' ? 'warn' : 'plain'} text={message} />
    <p class="prose">{fix}</p>
    {#if commands.length > 0}<CodeBlock label="commands" text={commands.join('\n')} />{/if}
  {/each}
</Panel>
