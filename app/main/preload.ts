import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge, CALL_CHANNEL, DROP_CHANNEL, Notice, NOTICE_CHANNEL } from '../model/ipc/bridge.ts';

// Repeated here, and held equal by their types, so that the preload does not bundle every schema.
const callChannel: typeof CALL_CHANNEL = 'weir:call';
const dropChannel: typeof DROP_CHANNEL = 'weir:drop';
const noticeChannel: typeof NOTICE_CHANNEL = 'weir:notice';

const bridge: Bridge = {
  call: (name, payload) => ipcRenderer.invoke(callChannel, name, payload),
  onNotice(listener) {
    const forward = (_event: unknown, notice: Notice): void => listener(notice);
    ipcRenderer.on(noticeChannel, forward);
    return () => void ipcRenderer.off(noticeChannel, forward);
  },
  pathOf(file) {
    const path = webUtils.getPathForFile(file as Parameters<typeof webUtils.getPathForFile>[0]);
    // The page cannot forge a File that has a path, so this shows that the user handed it over.
    if (path) ipcRenderer.send(dropChannel, path);
    return path;
  },
};

contextBridge.exposeInMainWorld('weir', bridge);
