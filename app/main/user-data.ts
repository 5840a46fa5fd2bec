import { join } from 'node:path';
import { temporaryFolder } from '../system/clean-up.ts';
import { ensureWritableFolder } from '../system/folders.ts';
import { weirHome } from '../system/paths.ts';

/** Electron's own files live in the data folder, so that `WEIR_HOME` isolates everything. */
export function userDataFolder(): string {
  const folder = join(weirHome(), 'window');
  try {
    ensureWritableFolder(folder);
    return folder;
  } catch {
    // Electron exits silently if this folder is not writable. With a temporary one, the window opens.
    return temporaryFolder('window').path;
  }
}
