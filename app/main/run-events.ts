import type { BrowserWindow } from 'electron';
import type { RunEvent } from '../model/results/run.ts';
import type { Workbench } from '../workbench/service.ts';
import { notify } from './gateway.ts';

/** Drawing takes time from the device being measured, so the window is updated only this often. */
const REPAINT_MS = 1000;

export function relayRunEvents(workbench: Workbench, window: BrowserWindow): void {
  const newest = new Map<string, RunEvent>();
  let timer: NodeJS.Timeout | undefined;

  function flush(): void {
    clearTimeout(timer);
    timer = undefined;
    notify(window, { type: 'runs', events: [...newest.values()] });
    newest.clear();
  }

  workbench.onEvent((event) => {
    newest.set(`${event.runId} ${event.type === 'result' ? event.result.index : event.type}`, event);
    if (event.type === 'ended') flush();
    else timer ??= setTimeout(flush, REPAINT_MS);
  });
}
