<script lang="ts">
  import type { Diagnosis } from '../../../app/model/devices/runtimes.ts';
  import Callout from '../../ui/Callout.svelte';
  import CodeBlock from '../../ui/CodeBlock.svelte';

  let { diagnoses }: { diagnoses: Diagnosis[] } = $props();
</script>

<section class="card padded stack" aria-label="Diagnosis">
  <h2>Diagnosis</h2>
  {#each diagnoses as { severity, message, fix, commands }, at (at)}
    <Callout tone={severity === 'problem' ? 'warn' : 'plain'} text={message} />
    <p class="prose">{fix}</p>
    {#if commands.length > 0}<CodeBlock label="commands" text={commands.join('\n')} />{/if}
  {/each}
</section>
