<script lang="ts">
  import Modal from '../ui/Modal.svelte';

  let { onclose }: { onclose: () => void } = $props();

  const isMac = navigator.userAgent.includes('Macintosh');
  const control = isMac ? '⌘' : 'Ctrl+';
  const SHORTCUTS = [
    ['Set up a new run', `${control}N`],
    ['Run, or run again', `${control}Enter`],
    ['Cancel the run', `${control}.`],
    ['Start, History, Compare, Devices', `${control}1 to 4`],
    ['Search the history', `${control}F`],
    ['Go back', isMac ? '⌘[' : 'Alt+Left'],
    ['Save a report', `${control}S`],
    ['Export runs', `${control}E`],
    ['Import runs', `${control}O`],
    ['Close a case or a dialog', 'Esc'],
  ];
</script>

<Modal title="Keyboard shortcuts" {onclose}>
  <dl>
    {#each SHORTCUTS as [action, keys] (action)}
      <div class="row">
        <dt class="grow">{action}</dt>
        <dd><kbd class="mono">{keys}</kbd></dd>
      </div>
    {/each}
  </dl>
</Modal>

<style>
  .row {
    padding: 7px 0;
    border-top: 1px solid var(--line);
  }

  kbd {
    padding: 2px 7px;
    border: 1px solid var(--line-strong);
    border-radius: 5px;
    background: var(--sunken);
  }
</style>
