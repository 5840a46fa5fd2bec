<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { call } from '../../state/bridge.ts';
  import { Query } from '../../state/query.svelte.ts';
  import { session } from '../../state/session.svelte.ts';
  import Panel from '../../ui/Panel.svelte';
  import AddHostDialog from './AddHostDialog.svelte';
  import HostLine from './HostLine.svelte';

  let isAdding = $state(false);
  const hosts = new Query(() => {
    void session.deviceList;
    return call('hosts');
  });
</script>

<Panel
  title="Other machines"
  caption="Reached through your own ssh. Their devices appear beside these, and runs land in this history."
>
  {#snippet tools()}
    <button class="button" onclick={() => (isAdding = true)}><Plus size={14} />Add a host…</button>
  {/snippet}
  {#each hosts.value ?? [] as host (host.id)}<HostLine {host} />{/each}
</Panel>
{#if isAdding}<AddHostDialog onclose={() => (isAdding = false)} />{/if}
