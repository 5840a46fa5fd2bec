import { clipboard, shell, type BrowserWindow } from 'electron';
import type { Handlers } from '../model/ipc/bridge.ts';
import { weirHome } from '../system/paths.ts';
import { chooseTheme } from './theme.ts';

export function showDataFolder(): void {
  // On Linux this settles only when the file manager closes.
  void shell.openPath(weirHome());
}

export function desktopHandlers(window: BrowserWindow) {
  return {
    setTheme: (theme) => chooseTheme(window, theme),
    copyText: (text) => clipboard.writeText(text),
    showDataFolder,
  } satisfies Partial<Handlers>;
}
