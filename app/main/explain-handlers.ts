import type { BrowserWindow } from 'electron';
import type { Handlers } from '../model/ipc/bridge.ts';
import { notify } from './gateway.ts';
import type { WorkbenchHolder } from './workbench-holder.ts';

export function explainHandlers({ get: workbench }: WorkbenchHolder, window: BrowserWindow) {
  const underWay = new Map<string, AbortController>();
  return {
    async explain({ ticket, run, index, model }) {
      const abort = new AbortController();
      underWay.set(ticket, abort);
      const onStep = (step: string): void => notify(window, { type: 'explaining', ticket, step });
      try {
        // The next question, about another case or model, is seldom far off.
        return await workbench().explain(run, index, { model, signal: abort.signal, keepsWarm: true, onStep });
      } finally {
        underWay.delete(ticket);
      }
    },
    cancelExplanation: (ticket) => underWay.get(ticket)?.abort(),
  } satisfies Partial<Handlers>;
}
