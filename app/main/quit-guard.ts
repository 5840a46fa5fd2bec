import { app, dialog, type BrowserWindow } from 'electron';
import type { WorkbenchHolder } from './workbench-holder.ts';

async function confirmStop(window: BrowserWindow): Promise<boolean> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'question',
    message: 'Stop the run and quit?',
    detail: 'What has been measured so far stays in the history.',
    buttons: ['Keep Running', 'Stop and Quit'],
    defaultId: 0,
    cancelId: 0,
  });
  return response === 1;
}

/** Every way of quitting closes the window first, so this is the one place to ask and to tidy up. */
export function guardQuit(holder: WorkbenchHolder, window: BrowserWindow): void {
  let closing = false;

  async function quit(): Promise<void> {
    const workbench = holder.ifOpen();
    if (workbench?.activeRuns().length && !(await confirmStop(window))) return;
    window.hide();
    await workbench?.close().catch(console.error);
    window.destroy();
    app.quit();
  }

  window.on('close', (event) => {
    event.preventDefault();
    if (closing) return;
    closing = true;
    void quit().finally(() => (closing = false));
  });
}
