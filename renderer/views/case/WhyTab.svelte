<script lang="ts">
  import { untrack } from 'svelte';
  import type { Result } from '../../../app/model/results/result.ts';
  import type { Run } from '../../../app/model/results/run.ts';
  import type { Explainer } from '../../state/explainer.svelte.ts';
  import Explained from '../why/Explained.svelte';
  import WhyChoices from '../why/WhyChoices.svelte';

  let { explainer, run, result }: { explainer: Explainer; run: Run; result: Result } = $props();

  // A live run is remade with every result, and only another case is a new question.
  const key = $derived(`${run.id} ${result.index}`);
  $effect(() => {
    void key;
    untrack(() => void explainer.explain({ run, result }));
    return () => explainer.cancel();
  });
</script>

<WhyChoices {explainer} />
<Explained {explainer} />
