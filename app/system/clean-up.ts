import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const pending = new Set<() => void>();

// In reverse order, so that a process is killed before the folder that it uses is removed.
process.on('exit', () => [...pending].reverse().forEach((cleanUp) => cleanUp()));

/** Returns a function that runs `work` once. `process.exit` skips every `finally`, so it also runs on exit. */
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
    // A leftover temporary file is harmless, and an error here would discard a finished result.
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
