import { app, Menu } from 'electron';
import { wordHintsForWindow } from '../model/hint.ts';
import { registerAppScheme, serveRenderer } from './app-protocol.ts';
import { captureHandlers } from './capture-handlers.ts';
import { desktopHandlers } from './desktop-handlers.ts';
import { codeHandlers } from './editor/code-handlers.ts';
import { experimentHandlers } from './editor/experiment-handlers.ts';
import { editorFileHandlers } from './editor/file-handlers.ts';
import { memoryCheckHandlers } from './editor/memory-check-handlers.ts';
import { outputHandlers } from './editor/output-handlers.ts';
import { explainHandlers } from './explain-handlers.ts';
import { fileHandlers } from './file-handlers.ts';
import { openGateway } from './gateway.ts';
import { buildMenu } from './menu.ts';
import { denyPermissions } from './permissions.ts';
import { guardQuit } from './quit-guard.ts';
import { remoteHandlers } from './remote-handlers.ts';
import { relayRunEvents } from './run-events.ts';
import { runtimeHandlers } from './runtime-handlers.ts';
import { stayAwakeDuringRuns } from './stay-awake.ts';
import { restoreTheme } from './theme.ts';
import { userDataFolder } from './user-data.ts';
import { bringToFront, createWindow } from './window.ts';
import { workbenchHandlers } from './workbench-handlers.ts';
import { holdWorkbench } from './workbench-holder.ts';

function launch(): void {
  wordHintsForWindow();
  serveRenderer();
  restoreTheme();
  const window = createWindow();
  const workbench = holdWorkbench((opened) => {
    relayRunEvents(opened, window);
    stayAwakeDuringRuns(opened);
  });
  openGateway(window, {
    ...workbenchHandlers(workbench),
    ...explainHandlers(workbench, window),
    ...fileHandlers(workbench, window),
    ...editorFileHandlers(window),
    ...experimentHandlers(workbench, window),
    ...codeHandlers(workbench),
    ...memoryCheckHandlers(),
    ...outputHandlers(workbench),
    ...runtimeHandlers(workbench, window),
    ...remoteHandlers(workbench),
    ...desktopHandlers(window),
    ...captureHandlers(window),
  });
  Menu.setApplicationMenu(buildMenu(window));
  guardQuit(workbench, window);
  app.on('second-instance', () => bringToFront(window));
}

// The single-instance lock lives in userData, so each data folder gets one window.
app.setPath('userData', userDataFolder());
// The window must not compete for the device that it measures.
app.disableHardwareAcceleration();

if (app.requestSingleInstanceLock()) {
  registerAppScheme();
  denyPermissions();
  // Awaiting this at the top level would deadlock.
  void app.whenReady().then(launch);
} else {
  app.quit();
}
