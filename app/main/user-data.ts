import { accessSync, constants, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '../system/clean-up.ts';
import { weirHome } from '../system/paths.ts';

/** Electron's own files live in the data folder, so that `WEIR_HOME` isolates everything. */
export function userDataFolder(): string {
  const folder = join(weirHome(), 'window');
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    return folder;
  } catch {
    // Electron would exit without a word. Given somewhere else, the window opens.
    return temporaryFolder('window').path;
  }
}
