import { ipcMain, type BrowserWindow, type IpcMainInvokeEvent } from 'electron';
import * as z from 'zod';
import { InputError, messageOf } from '../model/errors.ts';
import {
  CALL_CHANNEL,
  DROP_CHANNEL,
  NOTICE_CHANNEL,
  type CallName,
  type Handlers,
  type Notice,
  type Reply,
} from '../model/ipc/bridge.ts';
import { CALLS } from '../model/ipc/calls.ts';
import { isAppUrl } from './app-protocol.ts';

function isCallName(name: unknown): name is CallName {
  return typeof name === 'string' && Object.hasOwn(CALLS, name);
}

function comesFrom(window: BrowserWindow, { senderFrame }: Pick<IpcMainInvokeEvent, 'senderFrame'>): boolean {
  return !window.isDestroyed() && senderFrame === window.webContents.mainFrame && isAppUrl(senderFrame.url);
}

/** The one way from the window into the main process. */
export function openGateway(window: BrowserWindow, handlers: Handlers): void {
  ipcMain.handle(CALL_CHANNEL, async (event, name: unknown, payload: unknown): Promise<Reply<unknown>> => {
    if (!comesFrom(window, event)) return { ok: false, message: "Only Weir's own window may ask this." };
    if (!isCallName(name)) return { ok: false, message: 'Weir has no such call.' };
    const parsed = CALLS[name].payload.safeParse(payload);
    if (!parsed.success) return { ok: false, message: `The request is not valid. ${z.prettifyError(parsed.error)}` };
    try {
      return { ok: true, value: await (handlers[name] as (payload: unknown) => unknown)(parsed.data) };
    } catch (error) {
      if (!(error instanceof InputError)) console.error(error);
      return { ok: false, message: messageOf(error) };
    }
  });
}

/** Calls `listener` for each file that the user drops on the window, before any call that names the file. */
export function onDrop(window: BrowserWindow, listener: (path: string) => void): void {
  ipcMain.on(DROP_CHANNEL, (event, path: unknown) => {
    if (comesFrom(window, event) && typeof path === 'string') listener(path);
  });
}

export function notify(window: BrowserWindow, notice: Notice): void {
  if (!window.isDestroyed()) window.webContents.send(NOTICE_CHANNEL, notice);
}
