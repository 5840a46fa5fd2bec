import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';

export interface Lock {
  release(): void;
}

/**
 * An exclusive lock on a file, or null where it is taken. The system frees it when its holder dies,
 * however that happens, which a pid file cannot promise. SQLite is the portable way to get one.
 */
export function tryLock(path: string): Lock | null {
  mkdirSync(dirname(path), { recursive: true });
  const file = new Sqlite(path, { timeout: 0 });
  try {
    file.pragma('journal_mode = MEMORY');
    file.exec('BEGIN IMMEDIATE');
    return { release: () => void file.close() };
  } catch (error) {
    file.close();
    if (error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY')) return null;
    throw error;
  }
}
