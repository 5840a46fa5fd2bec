import type { BrowserWindow } from 'electron';
import type { Handlers } from '../model/ipc/bridge.ts';
import { writeTrace } from '../workbench/exchange/trace.ts';
import { saveAs } from './file-dialogs.ts';
import type { WorkbenchHolder } from './workbench-holder.ts';

export function traceHandlers({ get: workbench }: WorkbenchHolder, window: BrowserWindow) {
  return {
    saveTrace: ({ run, index }) =>
      saveAs(window, { name: `weir-${run}-case-${index + 1}`, extension: 'json', kind: 'Chrome trace' }, (path) => {
        writeTrace(workbench().fullRun(run), index, path);
      }),
  } satisfies Partial<Handlers>;
}
