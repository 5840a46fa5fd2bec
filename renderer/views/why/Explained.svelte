<script lang="ts">
  import { deviceLabel } from '../../../app/model/devices/device.ts';
  import type { Origin } from '../../../app/model/line-map.ts';
  import { accessAt } from '../../../app/present/explanation/accesses.ts';
  import { EXPLANATION_PARTS } from '../../../app/present/explanation/page.ts';
  import type { ExplanationView } from '../../../app/present/explanation/view.ts';
  import type { Explainer } from '../../state/explainer.svelte.ts';
  import Callout from '../../ui/Callout.svelte';
  import { passFocusOn } from '../../ui/focus.ts';
  import Blocks from '../sections/Blocks.svelte';
  import type { Host } from '../sections/host.ts';
  import Waiting from './Waiting.svelte';

  interface Props {
    explainer: Explainer;
    /** In one column and without the source, for a pane beside the code. */
    isNarrow?: boolean;
    /** That code shows each remedy under its line. */
    haveRemedies?: boolean;
    /** Shows a line. Without it, the explanation's own source does. */
    onreveal?: (place: Origin, takesFocus: boolean) => void;
  }
  let { explainer, isNarrow = false, haveRemedies = false, onreveal }: Props = $props();

  let revealed = $state.raw<Origin>();

  const { subject, explanation, progress } = $derived(explainer);
  const view: ExplanationView | undefined = $derived(
    subject &&
      explanation && {
        explanation,
        form: 'interactive',
        deviceName: deviceLabel(subject.result.device, subject.run.devices),
        // With a getter, its arrival remakes only the part that reads it.
        get before() {
          return explainer.before;
        },
      },
  );
  const host: Host = {
    get lines() {
      return {
        access: explainer.access,
        choices: explainer.choices,
        revealed,
        haveRemedies,
        chooseAccess: (index) => explainer.choose(index),
        chooseLine(place) {
          revealed = place;
          if (explanation) explainer.choose(accessAt(explanation, place));
        },
        reveal: (place, takesFocus) => (onreveal ? onreveal(place, takesFocus) : (revealed = { ...place })),
      } satisfies Host['lines'];
    },
  };
</script>

{#snippet part(name: keyof typeof EXPLANATION_PARTS)}
  {#if view}<Blocks blocks={EXPLANATION_PARTS[name](view)} {host} />{/if}
{/snippet}

{#snippet status()}
  {#if progress}
    <Waiting {...progress} oncancel={() => explainer.stop()} />
  {:else if explainer.error}
    <Callout tone="bad" text={explainer.error} />
  {/if}
{/snippet}

{#if !view}
  {@render status()}
  {#if subject && !explainer.isBusy}
    <div class="row">
      <button class="button" onclick={() => explainer.explain(subject)} {@attach passFocusOn}>Explain</button>
    </div>
  {/if}
{:else if isNarrow}
  <div class="stack narrow">
    {@render part('answer')}{@render status()}{@render part('changes')}{@render part('drawing')}
    {@render part('evidence')}
  </div>
{:else}
  <div class="wide">
    <div class="stack">
      {@render part('answer')}{@render status()}{@render part('changes')}{@render part('source')}
    </div>
    <div class="beside">{@render part('drawing')}</div>
  </div>
  {@render part('evidence')}
{/if}

<style>
  .narrow {
    --headline-size: 16px;

    :global(details .frame[class]) {
      margin-inline: -16px;
      font-size: 12px;
    }
  }

  .wide {
    display: flex;
    align-items: start;
    gap: 24px;

    .stack {
      flex: 1;
      min-width: 0;
    }
  }

  /* The drawing stays in sight of whichever line is clicked. */
  .beside {
    position: sticky;
    top: 0;
    flex: none;
    width: 324px;

    &:not(:has(*)) {
      display: none;
    }
  }
</style>
