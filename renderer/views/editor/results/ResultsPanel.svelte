<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import type { Project } from '../../../state/editor/project.svelte.ts';
  import { isSameText } from '../../../state/editor/trials.svelte.ts';
  import EmptyState from '../../../ui/EmptyState.svelte';
  import { CONTROL_KEY } from '../../../ui/wording.ts';
  import LatestRun from './LatestRun.svelte';

  let { project }: { project: Project } = $props();

  const { latest } = $derived(project.trials);
</script>

{#each latest ? [latest] : [] as { runId, texts } (runId)}
  <LatestRun {runId} isStale={!isSameText(texts, project.texts)} />
{:else}
  <EmptyState
    icon={Play}
    title="Nothing has run yet"
    text="{CONTROL_KEY}Enter builds, checks and times every case of the text as it stands, saved or not."
  />
{/each}
