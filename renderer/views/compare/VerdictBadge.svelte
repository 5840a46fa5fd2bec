<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import CircleQuestionMark from '@lucide/svelte/icons/circle-question-mark';
  import Equal from '@lucide/svelte/icons/equal';
  import type { Verdict } from '../../../app/model/results/comparison.ts';

  let { verdict, count, isWarned }: { verdict: Verdict; count?: number; isWarned?: boolean } = $props();

  const LOOKS = {
    faster: { tone: 'good', icon: ArrowUp, meaning: 'The whole interval lies above 1×' },
    slower: { tone: 'bad', icon: ArrowDown, meaning: 'The whole interval lies below 1×' },
    same: { tone: '', icon: Equal, meaning: 'The whole interval is within 5 %' },
    inconclusive: { tone: '', icon: CircleQuestionMark, meaning: 'Too noisy, or too few rounds, to say' },
  };
  const look = $derived(LOOKS[verdict]);
  const tone = $derived(isWarned && look.tone === 'good' ? 'warn' : look.tone);
</script>

<span class="badge {tone}" title={look.meaning}><look.icon size={12} strokeWidth={2.5} />{count} {verdict}</span>
