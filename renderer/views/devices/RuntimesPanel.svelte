<script lang="ts">
  import { PRODUCT_IDS, PRODUCTS } from '../../../app/model/devices/runtimes.ts';
  import { call } from '../../state/bridge.ts';
  import { Query } from '../../state/query.svelte.ts';
  import { session } from '../../state/session.svelte.ts';
  import { attempt } from '../../state/toasts.svelte.ts';
  import Callout from '../../ui/Callout.svelte';
  import Panel from '../../ui/Panel.svelte';
  import DiagnosisList from './DiagnosisList.svelte';
  import { installer } from './installer.svelte.ts';
  import LibraryDialog from './LibraryDialog.svelte';
  import LicenceDialog from './LicenceDialog.svelte';
  import RuntimeTable from './RuntimeTable.svelte';

  // Asked again whenever the devices have been looked for.
  const found = new Query(() => session.deviceList && call('runtimes'));
  const { statuses, diagnoses } = $derived(found.value ?? { statuses: [], diagnoses: [] });
  const lacksNvcc = $derived(
    statuses.some(({ api }) => api === PRODUCTS.nvcc.api) && !statuses.some(({ product }) => product === 'nvcc'),
  );
  const offered = $derived(
    PRODUCT_IDS.filter((id) =>
      PRODUCTS[id].isCompiler
        ? diagnoses.some((each) => each.id === id) || (id === 'nvcc' && lacksNvcc)
        : !statuses.some(({ product }) => product === id),
    ),
  );

  let library = $state<string | null>(null);
</script>

{#if diagnoses.length > 0}<DiagnosisList {diagnoses} />{/if}

<Panel title="Runtimes" caption="Each shows as a device of its own, and one run can span them.">
  {#snippet tools()}
    <button class="button" onclick={() => attempt(async () => (library = await call('chooseRuntimeLibrary')))}>
      Add a library…
    </button>
  {/snippet}
  {#if found.error}<Callout tone="bad" text={found.error} />{/if}
  {#if statuses.length > 0}
    <RuntimeTable {statuses} />{:else if !found.value && !found.error}
    <p class="muted">Loading each runtime…</p>
  {/if}

  {#if installer.progress}
    <div class="row well">
      <label class="field grow">
        <span>{installer.progress.text}</span>
        <progress value={installer.progress.fraction}></progress>
      </label>
      <button class="button" onclick={() => installer.cancel()}>Cancel</button>
    </div>
  {:else if found.value}
    {#each offered as id (id)}
      {const { title, description, needsConsent } = $derived(PRODUCTS[id])}
      <div class="row well">
        <p class="grow"><strong>{title}</strong> <span class="muted">{description}</span></p>
        <button class="button" aria-label="Install {title}" onclick={() => installer.begin(id)}>
          Install{needsConsent ? '…' : ''}
        </button>
      </div>
    {/each}
  {/if}
  {#if installer.failure}<Callout tone="bad" text={installer.failure} />{/if}
</Panel>

{#if installer.licence}<LicenceDialog licence={installer.licence} />{/if}
{#if library}<LibraryDialog path={library} onclose={() => (library = null)} />{/if}
