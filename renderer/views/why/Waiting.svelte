<script lang="ts">
  import Square from '@lucide/svelte/icons/square';
  import { passFocusOn } from '../../ui/focus.ts';
  import { CONTROL_KEY } from '../../ui/wording.ts';

  let { task, step, oncancel }: { task: string; step: string; oncancel: () => void } = $props();
</script>

<section class="row well compact" aria-label="Progress">
  <div class="grow" role="status">
    <strong class="clip">{task}…</strong>
    <p class="muted small clip">{step || 'Starting'}</p>
  </div>
  <button class="button" title="{CONTROL_KEY}." onclick={oncancel} {@attach passFocusOn}>
    <Square size={11} fill="currentColor" />Cancel
  </button>
</section>
