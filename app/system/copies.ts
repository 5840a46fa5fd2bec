import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from './hash.ts';

/** Names a folder of data files that came from another machine, each under the hash of the path that it had there. */
export const COPIES_VARIABLE = 'WEIR_COPIES';

export const copyPath = (folder: string, original: string): string => join(folder, sha256(original));

/** What stands in for a file in a process that works for another machine. A copy never changes. */
export function copyOf(path: string): string | null {
  const folder = process.env[COPIES_VARIABLE];
  return folder && existsSync(copyPath(folder, path)) ? copyPath(folder, path) : null;
}
