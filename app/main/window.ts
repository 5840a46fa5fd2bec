import { join } from 'node:path';
import { BrowserWindow, nativeTheme } from 'electron';
import { packageRoot } from '../system/paths.ts';
import { APP_URL } from './app-protocol.ts';
import { rememberBounds, rememberedBounds } from './window-bounds.ts';

export const ICON_PATH = join(packageRoot, 'assets', 'icon.png');

export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    ...rememberedBounds(),
    minWidth: 960,
    minHeight: 640,
    title: 'Weir',
    icon: ICON_PATH,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#0f151b' : '#f5f7f8',
    webPreferences: {
      preload: join(packageRoot, 'dist', 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  rememberBounds(window);

  const { webContents } = window;
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.on('will-navigate', (event) => event.preventDefault());
  // Runs go on in the main process, so after a crash the reloaded page shows them again.
  webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'crashed' || reason === 'oom') webContents.reload();
  });
  // Chromium would otherwise download a dictionary.
  webContents.session.setSpellCheckerLanguages([]);
  void window.loadURL(APP_URL);
  return window;
}

export function bringToFront(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.show();
}
