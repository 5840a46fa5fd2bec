<script lang="ts">
  import Shield from '@lucide/svelte/icons/shield';
  import ShieldAlert from '@lucide/svelte/icons/shield-alert';
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import { checkGroupsOf } from '../../../app/analysis/findings/checking.ts';
  import { hasWarning } from '../../../app/analysis/findings/warnings.ts';
  import { isFailure, type Result } from '../../../app/model/results/result.ts';
  import type { Run } from '../../../app/model/results/run.ts';
  import { STATUS_WORDS } from '../../ui/wording.ts';

  let { run, results }: { run: Run; results: Result[] } = $props();

  const ICONS = { good: ShieldCheck, plain: Shield, warn: ShieldAlert, bad: ShieldAlert };

  const groups = $derived(checkGroupsOf(results, run));
  const best = $derived(groups.at(0));
  const ran = $derived(groups.flatMap((group) => group.results));
  const failed = $derived(results.filter(({ status }) => isFailure(status)).length);
  const tried = $derived(ran.length + failed);
  const warned = $derived(ran.filter(hasWarning).length);
  const tone = $derived.by(() => {
    if (failed > 0) return 'bad';
    if (warned > 0 || tried === 0 || ran.some(({ checked }) => !checked)) return 'warn';
    return groups.every(({ isIndependent }) => isIndependent) ? 'good' : 'plain';
  });
  const Icon = $derived(ICONS[tone]);
  const untimed = $derived(
    Map.groupBy(
      results.filter(({ status }) => status !== 'ok'),
      ({ status }) => status,
    ),
  );
</script>

<div class="card {tone}">
  <span class="eyebrow">Check</span>
  <span class="row figure">
    <Icon size={24} />{tried > 0 ? `${best?.results.length ?? 0} of ${tried}` : 'None ran'}
  </span>
  {#if tried > 0}<span class="muted small prose">{best?.label ?? 'passed'}</span>{/if}
  <span class="row wrap">
    {#each groups.slice(1) as { results: own, label } (label)}
      <span class={['badge', { warn: !own[0].checked }]}>{own.length} {label}</span>
    {/each}
    {#if warned > 0}<span class="badge warn">{warned} with a warning</span>{/if}
    {#each untimed as [status, { length }] (status)}
      <span class={['badge', { bad: isFailure(status) }]}>{length} {STATUS_WORDS[status].toLowerCase()}</span>
    {/each}
  </span>
</div>

<style>
  .card {
    display: flex;
    flex: 1 1 170px;
    flex-direction: column;
    min-width: min-content;
    gap: 4px;
    padding: 13px 18px;
  }

  .figure {
    white-space: nowrap;
  }

  .good .figure {
    color: var(--good);
  }

  .warn .figure {
    color: var(--warn);
  }

  .bad .figure {
    color: var(--bad);
  }

  .wrap {
    gap: 4px;
  }
</style>
