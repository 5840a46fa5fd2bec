<script lang="ts">
  import { editor } from '../../state/editor/editor.svelte.ts';
  import Welcome from './Welcome.svelte';
  import Workspace from './Workspace.svelte';
</script>

{#each editor.project ? [editor.project] : [] as project (project)}
  <Workspace {project} />
{:else}
  <Welcome />
{/each}
