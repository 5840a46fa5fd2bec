<script lang="ts">
  import { messageOf } from '../../../app/model/errors.ts';
  import { call } from '../../state/bridge.ts';
  import { session } from '../../state/session.svelte.ts';
  import Callout from '../../ui/Callout.svelte';
  import Modal from '../../ui/Modal.svelte';

  let { onclose }: { onclose: () => void } = $props();

  const form = $state({ name: '', destination: '', port: null as number | null, folder: '' });
  let isConnecting = $state(false);
  let failure = $state<string>();

  async function add(event: SubmitEvent, close: () => void): Promise<void> {
    event.preventDefault();
    [isConnecting, failure] = [true, undefined];
    try {
      const [name, destination, folder] = [form.name, form.destination, form.folder].map((text) => text.trim());
      await call('addHost', { name, destination, port: form.port ?? undefined, folder: folder || undefined });
      void session.findDevices({ refresh: false });
      close();
    } catch (error) {
      failure = messageOf(error);
    }
    isConnecting = false;
  }
</script>

<Modal title="Add a host" {onclose}>
  {#snippet children(close)}
    <form class="stack" onsubmit={(event) => add(event, close)}>
      <p class="muted">
        Weir logs in with your SSH config and keys, never a password, and copies itself there. For a host that needs
        set-up commands, use <code>weir hosts add --setup</code>.
      </p>
      <div class="fields">
        <label class="field">
          <span>Name</span>
          <input data-initial-focus required placeholder="lab" spellcheck="false" bind:value={form.name} />
        </label>
        <label class="field">
          <span>Destination</span>
          <input
            required
            placeholder="user@host, or a Host of your config"
            spellcheck="false"
            bind:value={form.destination}
          />
        </label>
        <label class="field">
          <span>Port</span>
          <input type="number" min="1" max="65535" placeholder="From your config" bind:value={form.port} />
        </label>
        <label class="field">
          <span>Folder there</span>
          <input placeholder="~/.cache/weir/remote" spellcheck="false" bind:value={form.folder} />
        </label>
      </div>
      {#if failure}<Callout tone="bad" text={failure} />{/if}
      <div class="row">
        <span class="grow muted" role="status">
          {isConnecting ? 'Connecting. The first copy has about 50 MB.' : ''}
        </span>
        <button type="button" class="button" onclick={close}>Close</button>
        <button class="button primary" disabled={isConnecting}>Add</button>
      </div>
    </form>
  {/snippet}
</Modal>

<style>
  .fields {
    display: grid;
    gap: 12px;
    grid-template-columns: 170px 1fr;
  }
</style>
