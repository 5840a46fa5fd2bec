<script lang="ts">
  import type { Timeline } from '../../../app/model/timeline.ts';

  let { runId, index, timeline }: { runId: string; index: number; timeline: Timeline } = $props();
</script>

{JSON.stringify([runId, index, timeline])}
