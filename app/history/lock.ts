import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { makeFolder } from '../system/folders.ts';

export interface Lock {
  release(): void;
}

export const isBusy = (error: unknown): boolean =>
  error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY');

/**
 * An exclusive lock on a file, or null where it is taken. The system frees it when its holder dies,
 * however that happens, which a pid file cannot promise. SQLite is the portable way to get one.
 */
export function tryLock(path: string): Lock | null {
  makeFolder(dirname(path));
  const file = new Sqlite(path, { timeout: 0 });
  try {
    file.pragma('journal_mode = MEMORY');
    file.exec('BEGIN EXCLUSIVE');
    return { release: () => void file.close() };
  } catch (error) {
    file.close();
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
