<script lang="ts">
  import { call } from '../../state/bridge.ts';
  import { session } from '../../state/session.svelte.ts';
  import FormDialog from '../../ui/FormDialog.svelte';

  let { onclose }: { onclose: () => void } = $props();

  const form = $state({ name: '', destination: '', port: null as number | null, folder: '' });

  async function add(): Promise<void> {
    const [name, destination, folder] = [form.name, form.destination, form.folder].map((text) => text.trim());
    await call('addHost', { name, destination, port: form.port ?? undefined, folder: folder || undefined });
    void session.findDevices({ refresh: false });
  }
</script>

<FormDialog title="Add a host" submitLabel="Add" cancelLabel="Close" onsubmit={add} {onclose}>
  <p class="muted">Weir logs in with your SSH config and keys, never a password, and copies itself there.</p>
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
  {#snippet footer(isBusy)}
    <p class="muted" role="status">{isBusy ? 'Connecting. The first copy has about 50 MB.' : ''}</p>
  {/snippet}
</FormDialog>

<style>
  .fields {
    display: grid;
    gap: 12px;
    grid-template-columns: 170px 1fr;
  }
</style>
