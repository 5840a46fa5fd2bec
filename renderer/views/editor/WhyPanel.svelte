<script lang="ts">
  import Lightbulb from '@lucide/svelte/icons/lightbulb';
  import { untrack } from 'svelte';
  import type { Diagnostic } from '../../../app/model/experiments/experiment.ts';
  import type { Origin } from '../../../app/model/line-map.ts';
  import { isTimed } from '../../../app/model/results/result.ts';
  import { caseNamer } from '../../../app/present/explanation/rivals.ts';
  import { tintsOf } from '../../../app/present/explanation/source.ts';
  import { activity } from '../../state/activity.svelte.ts';
  import type { Project } from '../../state/editor/project.svelte.ts';
  import Callout from '../../ui/Callout.svelte';
  import EmptyState from '../../ui/EmptyState.svelte';
  import { passFocusOn } from '../../ui/focus.ts';
  import Select from '../../ui/Select.svelte';
  import Explained from '../why/Explained.svelte';
  import Waiting from '../why/Waiting.svelte';
  import WhyChoices from '../why/WhyChoices.svelte';
  import CasePicker from './CasePicker.svelte';

  interface Props {
    project: Project;
    onask: () => void;
    onreveal: (diagnostic: Diagnostic, takesFocus?: boolean) => void;
  }
  let { project, onask, onreveal }: Props = $props();

  const { why } = $derived(project);
  const { explainer } = $derived(why);
  const { subject } = $derived(explainer);
  const cases = $derived(subject?.run.results.filter(isTimed) ?? []);
  const haveRemedies = $derived(!why.isStale && explainer.explanation?.diagnoses.every(({ file }) => why.pathOf(file)));
  const fraction = $derived(activity.progress.get(why.awaited ?? '')?.fraction ?? 0);

  function pick(index: number): void {
    const result = cases.find((each) => each.index === index);
    if (!subject || !result) return;
    project.picked = result.params;
    void explainer.explain({ run: subject.run, result });
  }

  function reveal(place: Origin, takesFocus: boolean): void {
    const file = why.pathOf(place.file);
    if (!file) return;
    const { line } = why.placesIn(file, [place]).at(0) ?? place;
    onreveal({ file, line, column: 0, severity: 'note', message: '' }, takesFocus);
  }

  // The line that matters most comes into sight with the answer, unless the user has gone on typing.
  $effect(() => {
    const { explanation } = explainer;
    const foremost = explanation && (explanation.diagnoses.at(0) ?? tintsOf(explanation).at(0));
    if (foremost) untrack(() => why.isStale || reveal(foremost, false));
  });
</script>

{#if why.awaited !== undefined}
  <Waiting task="Timing the text first" step="{Math.floor(100 * fraction)} %" oncancel={() => why.cancel()} />
{:else if subject}
  <WhyChoices {explainer}>
    {#if cases.length > 1}
      {const nameOf = $derived(caseNamer(subject.run, subject.result.workload))}
      <Select
        label="Case"
        options={cases.map((each) => ({ id: each.index, label: nameOf(each) }))}
        value={subject.result.index}
        onchange={pick}
      />
    {/if}
  </WhyChoices>
  {#if why.isStale}
    <div class="row well compact" role="status">
      <p class="grow">The text has changed since.</p>
      <button class="button" onclick={onask} {@attach passFocusOn}>Ask again</button>
    </div>
  {/if}
  <Explained {explainer} isNarrow {haveRemedies} onreveal={reveal} />
{:else}
  <CasePicker {project} />
  <WhyChoices {explainer} />
  {#if why.obstacle}<Callout tone="warn" text={why.obstacle} />{/if}
  <EmptyState
    icon={Lightbulb}
    title="Why does it take this long?"
    text="Weir watches one case run, and points at the lines that cost most. It can model a GPU that you do not have."
  >
    <button class="button" onclick={onask} {@attach passFocusOn}>Explain</button>
    {#if why.obstacle}<button class="button" onclick={() => (project.panel = 'results')}>Show the results</button>{/if}
  </EmptyState>
{/if}
