import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { makeFolder } from '../system/folders.ts';
import { pause } from '../system/pause.ts';

export interface Lock {
  release(): void;
}

export const lockFolderOf = (home: string): string => join(home, 'locks');

const [TRIES, PAUSE_MS] = [400, 25];

const isBusy = (error: unknown): boolean => error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY');

/** For work in which SQLite does not wait for its turn. */
export function whenFree<T>(work: () => T): T {
  for (let tries = 1; ; tries++) {
    try {
      return work();
    } catch (error) {
      if (tries === TRIES || !isBusy(error)) throw error;
      pause(PAUSE_MS);
    }
  }
}

/**
 * An exclusive lock on a file. The system frees it when its holder dies, however that happens,
 * which a pid file cannot promise. SQLite is the portable way to get one.
 */
function lock(path: string): Lock {
  makeFolder(dirname(path));
  const file = new Sqlite(path, { timeout: 0 });
  try {
    file.pragma('journal_mode = MEMORY');
    file.exec('BEGIN EXCLUSIVE');
    return { release: () => void file.close() };
  } catch (error) {
    file.close();
    throw error;
  }
}

export const takeLock = (path: string): Lock => whenFree(() => lock(path));

/** Null where it is taken. */
export function tryLock(path: string): Lock | null {
  try {
    return lock(path);
  } catch (error) {
    if (isBusy(error)) return null;
    throw error;
  }
}

/** Needs no right to write: an exclusive lock keeps readers out too. */
export function isLocked(path: string): boolean {
  let file: Sqlite.Database | undefined;
  try {
    file = new Sqlite(path, { timeout: 0, readonly: true });
    file.pragma('schema_version');
    return false;
  } catch (error) {
    return isBusy(error);
  } finally {
    file?.close();
  }
}
