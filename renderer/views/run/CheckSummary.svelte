<script lang="ts">
  import ShieldAlert from '@lucide/svelte/icons/shield-alert';
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import { isFailure, type Result } from '../../../app/model/result.ts';
  import { STATUS_WORDS } from '../../ui/wording.ts';

  let { results }: { results: Result[] } = $props();

  const correct = $derived(results.filter(({ status, checked }) => status === 'ok' && checked).length);
  const tried = $derived(results.filter(({ status }) => status === 'ok' || isFailure(status)).length);
  const tone = $derived(
    results.some(({ status }) => isFailure(status)) ? 'bad' : correct < tried || !tried ? 'warn' : 'good',
  );
  const Icon = $derived(tone === 'good' ? ShieldCheck : ShieldAlert);
  const others = $derived(
    Map.groupBy(
      results.filter(({ status, checked }) => status !== 'ok' || !checked),
      ({ status }) => status,
    ),
  );
</script>

<div class="card {tone}">
  <span class="eyebrow">Correctness</span>
  <span class="row figure"><Icon size={24} />{tried > 0 ? `${correct} of ${tried}` : 'None ran'}</span>
  {#if tried > 0}<span class="muted small">match the reference</span>{/if}
  <span class="row wrap">
    {#each others as [status, { length }] (status)}
      <span class={['badge', { bad: isFailure(status), warn: status === 'ok' }]}>
        {length}
        {status === 'ok' ? 'unchecked' : STATUS_WORDS[status].toLowerCase()}
      </span>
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
