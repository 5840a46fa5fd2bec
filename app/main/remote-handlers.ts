import type { BrowserWindow } from 'electron';
import type { Handlers } from '../model/bridge.ts';
import type { WorkbenchHolder } from './workbench-holder.ts';

export function remoteHandlers(_workbench: WorkbenchHolder, _window: BrowserWindow) {
  return {} satisfies Partial<Handlers>;
}
