import { accessSync, constants, mkdirSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { weirHome } from '../system/paths.ts';

/** Electron's own files live in the data folder, so that `WEIR_HOME` isolates everything. */
export function userDataFolder(): string {
  const folder = join(weirHome(), 'window');
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    return folder;
  } catch {
    // Electron would exit without a word. Given somewhere else, the window opens and says what is wrong.
    return mkdtempSync(join(tmpdir(), 'weir-window-'));
  }
}
