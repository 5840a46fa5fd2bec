<script lang="ts">
  import { NEW_LANGUAGES, type NewLanguage } from '../../../app/model/ipc/editor/files.ts';
  import { newExperiment, NO_CUDA_DEVICE } from '../../state/editor/new-experiment.svelte.ts';
  import Modal from '../../ui/Modal.svelte';

  const CHOICES: Record<NewLanguage, { title: string; ending: string; text: string }> = {
    opencl: { title: 'OpenCL C', ending: '.cl', text: 'Runs on every GPU and CPU that Weir finds.' },
    cuda: { title: 'CUDA C++', ending: '.cu', text: 'Runs on NVIDIA GPUs.' },
    brook: { title: 'Brook', ending: '.br', text: 'You write the work for one element, and Weir adds the indices.' },
  };
</script>

<Modal title="New experiment" onclose={() => (newExperiment.isAsking = false)}>
  {#snippet children(close)}
    <p class="muted">A small kernel, and beside it an experiment file that checks and times it.</p>
    {#each NEW_LANGUAGES as language (language)}
      {const { title, ending, text } = $derived(CHOICES[language])}
      <button
        class="card padded"
        data-initial-focus
        onclick={() => {
          close();
          void newExperiment.create(language);
        }}
      >
        <span class="row"><strong class="grow">{title}</strong><code class="muted">{ending}</code></span>
        <span class="muted">{text}</span>
        {#if language === 'cuda' && newExperiment.lacksCuda}<span data-tone="warn">{NO_CUDA_DEVICE}</span>{/if}
      </button>
    {/each}
  {/snippet}
</Modal>
