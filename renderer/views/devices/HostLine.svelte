<script lang="ts">
  import Server from '@lucide/svelte/icons/server';
  import type { RemoteHost } from '../../../app/model/devices/remote.ts';
  import { formatInstant, plural } from '../../../app/model/format.ts';
  import { call } from '../../state/bridge.ts';
  import { session } from '../../state/session.svelte.ts';
  import { attempt } from '../../state/toasts.svelte.ts';
  import Callout from '../../ui/Callout.svelte';

  let { host }: { host: RemoteHost } = $props();

  let isRefreshing = $state(false);

  async function change(name: 'refreshHost' | 'removeHost'): Promise<void> {
    isRefreshing = name === 'refreshHost';
    await attempt(() => call(name, host.name));
    await session.findDevices({ refresh: false });
    isRefreshing = false;
  }
</script>

<article class="stack" aria-label={host.name}>
  <div class="row line">
    <Server class="icon-tile" size={18} />
    <div class="grow">
      <p class="clip"><strong>{host.name}</strong> <code class="muted">{host.destination}</code></p>
      <p class="muted small clip">
        {plural(host.devices.length, 'device')} · {host.machine.os} · last seen {formatInstant(host.seenAt)}
      </p>
    </div>
    <button class="button" disabled={isRefreshing} onclick={() => change('refreshHost')}>
      {isRefreshing ? 'Connecting…' : 'Look again'}
    </button>
    <button class="button" disabled={isRefreshing} onclick={() => change('removeHost')}>Remove</button>
  </div>
  {#if host.problem}<Callout tone="warn" text={host.problem} />{/if}
</article>

<style>
  article {
    padding-top: 12px;
    border-top: 1px solid var(--line);
  }

  .line > :global(svg) {
    margin-right: 4px;
  }
</style>
