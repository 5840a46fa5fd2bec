<script lang="ts">
  import type { Diagnosis } from '../../../app/model/devices/runtimes.ts';
  import { rehinted } from '../../../app/model/hint.ts';
  import Callout from '../../ui/Callout.svelte';
  import CodeBlock from '../../ui/CodeBlock.svelte';
  import Panel from '../../ui/Panel.svelte';

  let { diagnoses }: { diagnoses: Diagnosis[] } = $props();
</script>

<Panel title="Diagnosis">
  {#each diagnoses as { severity, message, fix, commands }, at (at)}
    <Callout tone={severity === 'problem' ? 'warn' : 'plain'} text={rehinted(message)} />
    <p class="prose">{fix}</p>
    <!-- What Weir's own commands do, the buttons under Runtimes do. The system's have no such stand-in. -->
    {const others = $derived(commands.filter((command) => !command.startsWith('weir ')))}
    {#if others.length > 0}<CodeBlock label="commands" text={others.join('\n')} />{/if}
  {/each}
</Panel>
