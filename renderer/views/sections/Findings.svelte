<script lang="ts">
  import CircleQuestionMark from '@lucide/svelte/icons/circle-question-mark';
  import Equal from '@lucide/svelte/icons/equal';
  import TrendingUp from '@lucide/svelte/icons/trending-up';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import Trophy from '@lucide/svelte/icons/trophy';
  import { piecesOf } from '../../../app/present/pieces.ts';
  import type { BlockOf } from '../../../app/present/section.ts';

  let { findings }: Pick<BlockOf<'findings'>, 'findings'> = $props();

  const ICONS = {
    best: Trophy,
    effect: TrendingUp,
    'no-effect': Equal,
    unclear: CircleQuestionMark,
    caution: TriangleAlert,
  };
  const SHOWN_AT_FIRST = 4;
  /** So few are not worth a click. */
  const MAX_LEFT_UNFOLDED = 2;

  let showsAll = $state(false);
  /** Findings across devices come first; each device keeps at least one of its own, and every caution stays. */
  const foremost = $derived.by(() => {
    const told = findings.filter(({ kind }) => kind !== 'caution');
    const shared = told.filter(({ deviceId }) => deviceId === null).slice(0, SHOWN_AT_FIRST);
    const byDevice = [...Map.groupBy(told, ({ deviceId }) => deviceId)].filter(([id]) => id !== null);
    const room = Math.max(1, Math.floor((SHOWN_AT_FIRST - shared.length) / byDevice.length));
    return [...shared, ...byDevice.flatMap(([, own]) => own.slice(0, room))];
  });
  const folded = $derived(findings.filter((each) => each.kind === 'caution' || foremost.includes(each)));
  const shown = $derived(showsAll || findings.length - folded.length <= MAX_LEFT_UNFOLDED ? findings : folded);
</script>

<ul>
  {#each shown as finding (finding)}
    {const Icon = $derived(ICONS[finding.kind])}
    <li class={finding.kind}>
      <Icon size={14} /><span class="grow">
        {#each piecesOf(finding.text) as { kind, text }, at (at)}<span class={kind}>{text}</span>{/each}
      </span>
    </li>
  {/each}
</ul>
{#if showsAll || shown.length < findings.length}
  <button class="link small" aria-expanded={showsAll} onclick={() => (showsAll = !showsAll)}>
    {showsAll ? 'Show fewer' : `Show ${findings.length - shown.length} more`}
  </button>
{/if}

<style>
  ul {
    margin-top: -8px;
  }

  button {
    align-self: start;
  }

  li {
    display: flex;
    gap: 10px;
    margin-top: 4px;

    :global(svg) {
      margin-top: 3px;
      color: var(--muted);
    }
  }

  :is(.best, .effect) :global(svg) {
    color: var(--accent);
  }

  .params {
    font-weight: 620;
  }

  .caution :global(svg) {
    color: var(--warn);
  }
</style>
