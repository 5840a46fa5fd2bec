import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from './hash.ts';

/** Names a folder of data files that came from another machine, each under the hash of the path that it had there. */
export const COPIES_VARIABLE = 'WEIR_COPIES';

export const copyPath = (folder: string, original: string): string => join(folder, sha256(original));

/** The local copy of another machine's data file, or null. Copies never change, so they need no check for edits. */
export function copyOf(path: string): string | null {
  const folder = process.env[COPIES_VARIABLE];
  return folder && existsSync(copyPath(folder, path)) ? copyPath(folder, path) : null;
}
