<script lang="ts">
  import type { Diagnosis } from '../../../app/model/devices/runtimes.ts';
  import Callout from '../../ui/Callout.svelte';
  import Panel from '../../ui/Panel.svelte';

  let { diagnoses }: { diagnoses: Diagnosis[] } = $props();
</script>

<Panel title="Diagnosis">
  {#each diagnoses as { severity, message, fix }, at (at)}
    <Callout tone={severity === 'problem' ? 'warn' : 'plain'} text={message} />
    <p class="prose">{fix}</p>
  {/each}
</Panel>
