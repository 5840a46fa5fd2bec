<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Check from '@lucide/svelte/icons/check';
  import CircleQuestionMark from '@lucide/svelte/icons/circle-question-mark';
  import Equal from '@lucide/svelte/icons/equal';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import X from '@lucide/svelte/icons/x';
  import { hasWarning } from '../../app/analysis/findings/warnings.ts';
  import type { Cell } from '../../app/model/table.ts';
  import { capitalised } from '../../app/model/wording.ts';

  /** In a list, `mark` names the cell's warnings by their numbers. */
  let { cell, mark = 'warning' }: { cell: Cell; mark?: string } = $props();

  const ICONS = {
    correct: Check,
    failed: X,
    status: null,
    faster: ArrowUp,
    slower: ArrowDown,
    same: Equal,
    inconclusive: CircleQuestionMark,
  };

  const { text, badge, tone, hint } = $derived(cell);
  const isStatus = $derived(badge === 'correct' || badge === 'failed' || badge === 'status');
  const Icon = $derived((badge && ICONS[badge]) || (hasWarning(cell) && TriangleAlert));
</script>

<span class={['badge', tone]} title={hint}>
  {#if Icon}<Icon size={12} strokeWidth={2.75} />{/if}{isStatus ? capitalised(text) : text}{hasWarning(cell)
    ? ` (${mark})`
    : ''}
</span>

<style>
  /* A variant's name can be long. */
  span {
    width: max-content;
    max-width: var(--badge-width, 100%);
    overflow-wrap: anywhere;
    white-space: normal;
  }
</style>
