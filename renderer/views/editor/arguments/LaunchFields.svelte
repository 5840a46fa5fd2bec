<script lang="ts">
  import { isKernelPath } from '../../../../app/model/experiments/experiment.ts';
  import type { Project } from '../../../state/editor/project.svelte.ts';
  import { shapeOf, shapeText, textOf } from '../../../state/editor/spec-text.ts';
  import { attempt } from '../../../state/toasts.svelte.ts';
  import Select from '../../../ui/Select.svelte';
  import Box from './Box.svelte';
  import Section from './Section.svelte';

  let { project }: { project: Project } = $props();

  const BOXES = [
    { key: 'global', label: 'Global size', placeholder: 'w, h', hint: 'The number of work-items, x first' },
    {
      key: 'local',
      label: 'Work-group',
      placeholder: 'the driver chooses',
      hint: 'x first, as in 16, 16 or TILE, TILE',
    },
  ];
  const CUDA_BOXES = [
    { key: 'grid', label: 'Grid', placeholder: 'ceil(n / 256)', hint: 'The number of blocks, x first' },
    { key: 'block', label: 'Block', placeholder: '256', hint: "A block's threads, x first" },
  ];

  const { form } = $derived(project);
  const hasSteps = $derived(form.valueAt(['steps']) !== null);
  const kernel = $derived(textOf(form.valueAt(['kernel'])));
  const known = $derived(hasSteps ? [] : (project.inspection?.kernels ?? []));
  const kernels = $derived(known.length === 1 && !kernel ? [] : [...new Set([...known, kernel])]);
  const isGiven = ({ key }: { key: string }): boolean => form.valueAt([key]) !== null;
  // A box that is emptied stays CUDA's, as long as the other one is.
  const own = $derived(BOXES.map((box, at) => (CUDA_BOXES.some(isGiven) && !isGiven(box) ? CUDA_BOXES[at] : box)));
  const boxes = $derived(project.isBrook || (hasSteps && !isGiven(own[0])) ? [] : own);
  const canGuess = $derived(
    form.entries &&
      !project.proposal &&
      !hasSteps &&
      isKernelPath(project.inspection?.sources.at(0) ?? '') &&
      !(kernel && form.valueAt(['values', kernel])) &&
      !kernel.includes('${'),
  );

  /** `16x16` is how Weir itself prints a work-group. */
  function write(key: string, typed: string): void {
    const extents = shapeOf(/^\s*[1-9]\d*(\s*[x×]\s*\d+)+\s*$/.test(typed) ? typed.replace(/[x×]/g, ', ') : typed);
    form.set([key], extents.length > 0 ? extents : null);
  }
</script>

{#if boxes.length > 0 || kernels.length > 1}
  <div class="compact">
    <Section label="Launch">
      {#snippet aside()}
        {#if canGuess}
          <button
            class="link small"
            title="Fit the launch and the arrays' sizes to the kernel as it is now"
            onclick={() => attempt(() => form.guessAgain())}
          >
            Guess again
          </button>
        {/if}
        {#if kernels.length > 1 && form.entries}
          <Select
            bare
            label="Kernel"
            options={kernels.map((id) => ({ id, label: id ? `Kernel ${id}` : 'Choose a kernel…' }))}
            value={kernel}
            onchange={(id) => attempt(() => form.chooseKernel(id))}
          />
        {/if}
      {/snippet}
      {#each boxes as { key, ...box } (key)}
        <Box
          {...box}
          isWide
          text={shapeText(form.valueAt([key]) ?? undefined)}
          isReadOnly={!form.entries}
          oninput={(typed) => write(key, typed)}
        />
      {/each}
    </Section>
  </div>
{/if}

<style>
  div {
    --label-width: 72px;

    :global(select) {
      max-width: 160px;
    }
  }

  .link {
    white-space: nowrap;
  }
</style>
