import { Menu, nativeTheme, type BrowserWindow } from 'electron';
import type { Theme } from '../model/ipc/calls.ts';
import { notify } from './gateway.ts';
import { readSettings, updateSettings } from './settings.ts';

export function restoreTheme(): void {
  nativeTheme.themeSource = readSettings().theme ?? 'system';
}

/** The page follows through `prefers-color-scheme`, as do menus and dialogs. */
export function chooseTheme(window: BrowserWindow, theme: Theme): void {
  nativeTheme.themeSource = theme;
  updateSettings({ theme });
  const item = Menu.getApplicationMenu()?.getMenuItemById(`theme-${theme}`);
  if (item) item.checked = true;
  notify(window, { type: 'theme', theme });
}
