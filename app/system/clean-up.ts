import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const pending = new Set<() => void>();

// Last in, first out: a process must be gone before its folder goes.
process.on('exit', () => [...pending].reverse().forEach((cleanUp) => cleanUp()));

/** Gives a function that cleans up, once. An exit skips every `finally`, so it is called then at the latest. */
export function beforeExit(work: () => void): () => void {
  const cleanUp = (): void => {
    if (pending.delete(cleanUp)) work();
  };
  pending.add(cleanUp);
  return cleanUp;
}

export function removeTemporary(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // A file that stays is no reason to lose the work that made it.
  }
}

export interface TemporaryFolder {
  path: string;
  remove(this: void): void;
}

export function temporaryFolder(purpose: string): TemporaryFolder {
  const path = mkdtempSync(join(tmpdir(), `weir-${purpose}-`));
  return { path, remove: beforeExit(() => removeTemporary(path)) };
}

/** The environment that makes another program keep its temporary files in `folder`. */
export function temporaryFilesIn(folder: string): NodeJS.ProcessEnv {
  return { TMPDIR: folder, TMP: folder, TEMP: folder };
}
