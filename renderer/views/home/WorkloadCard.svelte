<script lang="ts">
  import type { WorkloadInfo } from '../../../app/model/workload.ts';
  import { startRun } from '../../state/actions.ts';
  import { navigation } from '../../state/navigation.svelte.ts';
  import { draft } from '../setup/draft.svelte.ts';

  let { workload }: { workload: WorkloadInfo } = $props();

  function quickRun(): void {
    void startRun(() => ({ sweeps: [{ workload: workload.id, axes: {} }], devices: [], quick: true }));
  }

  function setUp(): void {
    draft.change({ workload: workload.id });
    navigation.go({ name: 'setup' });
  }
</script>

<article class="card padded">
  <div class="row">
    <h3>{workload.title}</h3>
    <code class="badge">{workload.id}</code>
  </div>
  <p class="question">{workload.question}</p>
  <p class="muted grow">{workload.description}</p>
  <div class="row actions">
    <button class="button" aria-label="Quick run of {workload.title}" onclick={quickRun}>Quick run</button>
    <button class="button quiet" aria-label="Choose variants of {workload.title}" onclick={setUp}>
      Choose variants
    </button>
  </div>
</article>

<style>
  article {
    display: flex;
    flex-direction: column;
    gap: 4px;
  }

  h3 {
    font-size: 15px;
  }

  p {
    max-width: 720px;
  }

  .actions {
    margin-top: 8px;
  }
</style>
