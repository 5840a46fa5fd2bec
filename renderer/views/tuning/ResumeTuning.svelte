<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import { resumeRun } from '../../state/actions.ts';
  import { passFocusOn } from '../../ui/focus.ts';

  let { runId }: { runId: string } = $props();
</script>

<div class="card padded row wrap" {@attach passFocusOn}>
  <p class="grow">This tuning stopped early. What it has measured is kept.</p>
  <button class="button primary" onclick={() => resumeRun(runId)}><Play size={13} fill="currentColor" />Resume</button>
</div>
