<script lang="ts">
  import type { RunSummary } from '../../app/model/results/run.ts';

  let { state }: Pick<RunSummary, 'state'> = $props();

  const WORDS = { running: 'Running', submitted: 'With Slurm', cancelled: 'Cancelled', interrupted: 'Interrupted' };
  const TONES = { running: 'accent', submitted: 'accent', cancelled: '', interrupted: 'warn' };
</script>

{#if state !== 'finished'}<span class={['badge', TONES[state]]}>{WORDS[state]}</span>{/if}
