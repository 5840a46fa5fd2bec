import { setTimeout as pause } from 'node:timers/promises';
import { app, dialog, type BrowserWindow } from 'electron';
import { messageOf } from '../model/errors.ts';
import { writeDrafts } from './editor/drafts.ts';
import type { WorkbenchHolder } from './workbench-holder.ts';

const LONGEST_WAIT_MS = 2000;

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

/** False where unsaved text would be lost, and the user would rather stay. */
async function keepUnsavedText(window: BrowserWindow): Promise<boolean> {
  // A page that has answered has dealt with the keys before. One that hangs must not hold up quitting.
  await Promise.race([window.webContents.executeJavaScript('').catch(() => {}), pause(LONGEST_WAIT_MS)]);
  try {
    writeDrafts();
    return true;
  } catch (error) {
    const { response } = await dialog.showMessageBox(window, {
      type: 'warning',
      message: 'Quit and lose unsaved text?',
      detail: messageOf(error),
      buttons: ['Go Back', 'Quit'],
      defaultId: 0,
      cancelId: 0,
    });
    return response === 1;
  }
}

/** Every way of quitting closes the window first, so this is the one place to ask and to tidy up. */
export function guardQuit(holder: WorkbenchHolder, window: BrowserWindow): void {
  let closing = false;

  async function quit(): Promise<void> {
    const workbench = holder.ifOpen();
    if (workbench?.activeRuns().length && !(await confirmStop(window))) return;
    if (!(await keepUnsavedText(window))) return;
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
