import { screen, type BrowserWindow, type Rectangle } from 'electron';
import { clamp } from '../model/numbers.ts';
import { readSettings, updateSettings } from './settings.ts';

/** The last bounds, moved onto a screen that is still there. */
export function rememberedBounds(): Partial<Rectangle> {
  const { bounds } = readSettings();
  const { workArea } = bounds ? screen.getDisplayMatching(bounds) : screen.getPrimaryDisplay();
  const width = Math.min(bounds?.width ?? 1360, workArea.width);
  const height = Math.min(bounds?.height ?? 900, workArea.height);
  if (!bounds) return { width, height };
  const x = clamp(bounds.x, workArea.x, workArea.x + workArea.width - width);
  const y = clamp(bounds.y, workArea.y, workArea.y + workArea.height - height);
  return { x, y, width, height };
}

export function rememberBounds(window: BrowserWindow): void {
  if (readSettings().maximized) window.maximize();
  window.on('close', () => updateSettings({ bounds: window.getNormalBounds(), maximized: window.isMaximized() }));
}
