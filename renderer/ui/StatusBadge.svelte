<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import X from '@lucide/svelte/icons/x';
  import { isFailure, type Result } from '../../app/model/result.ts';
  import { STATUS_WORDS } from './wording.ts';

  let { result }: { result: Pick<Result, 'status' | 'checked'> } = $props();
</script>

{#if result.status !== 'ok'}
  <span class={['badge', { bad: isFailure(result.status) }]}>
    {#if isFailure(result.status)}<X size={12} strokeWidth={3} />{/if}{STATUS_WORDS[result.status]}
  </span>
{:else if result.checked}
  <span class="badge good"><Check size={12} strokeWidth={3} />{STATUS_WORDS.ok}</span>
{:else}
  <span class="badge warn" title="There was nothing to check the output against">Unchecked</span>
{/if}
