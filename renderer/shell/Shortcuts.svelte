<script lang="ts">
  import Modal from '../ui/Modal.svelte';
  import { CONTROL_KEY, IS_MAC } from '../ui/wording.ts';

  let { onclose }: { onclose: () => void } = $props();

  const SHORTCUTS = [
    ['Set up a new run', `${CONTROL_KEY}N`],
    ['Run, or run again', `${CONTROL_KEY}Enter`],
    ['Ask why, in the editor or of the open case', `${CONTROL_KEY}Shift+Enter`],
    ['Cancel the run, the memory check or the explanation', `${CONTROL_KEY}.`],
    ['Start, History, Compare, Devices, Editor', `${CONTROL_KEY}1 to 5`],
    ['Search the history, or the file in the editor', `${CONTROL_KEY}F`],
    ['Go back', IS_MAC ? '⌘[' : 'Alt+Left'],
    ['Make a new experiment', `${CONTROL_KEY}Shift+N`],
    ['Open a kernel or an experiment', `${CONTROL_KEY}O`],
    ['Save the files in the editor, or a report', `${CONTROL_KEY}S`],
    ['Save the file in the editor under another name', `${CONTROL_KEY}Shift+S`],
    ['Next problem in the editor', 'F8'],
    ['Move the focus out of the editor', 'Esc, then Tab'],
    ['Export runs', `${CONTROL_KEY}E`],
    ['Import runs', `${CONTROL_KEY}Shift+O`],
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
