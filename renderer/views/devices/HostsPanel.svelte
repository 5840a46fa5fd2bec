<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { call } from '../../state/bridge.ts';
  import { Query } from '../../state/query.svelte.ts';
  import { session } from '../../state/session.svelte.ts';
  import AddHostDialog from './AddHostDialog.svelte';
  import HostLine from './HostLine.svelte';

  let isAdding = $state(false);
  const hosts = new Query(() => {
    void session.deviceList;
    return call('hosts');
  });
</script>

<section class="card padded stack" aria-label="Other machines">
  <div class="row">
    <div class="grow">
      <h2>Other machines</h2>
      <p class="muted small">
        Reached through your own ssh. Their devices appear beside these, and runs land in this history.
      </p>
    </div>
    <button class="button" onclick={() => (isAdding = true)}><Plus size={14} />Add a host…</button>
  </div>
  {#each hosts.value ?? [] as host (host.id)}<HostLine {host} />{/each}
</section>
{#if isAdding}<AddHostDialog onclose={() => (isAdding = false)} />{/if}
