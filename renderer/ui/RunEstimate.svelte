<script lang="ts">
  import { formatDuration, plural } from '../../app/model/format.ts';
  import type { RunPreview } from '../../app/model/results/run.ts';

  let { preview }: { preview?: RunPreview } = $props();
</script>

<strong style:font-size="15px">{preview ? plural(preview.caseCount, 'case') : 'Cases'}</strong>
{#if preview}<span class="muted">· about {formatDuration(preview.estimatedSeconds)}</span>{/if}
