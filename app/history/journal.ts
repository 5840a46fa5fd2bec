// A write-ahead log keeps its index in memory that the processes of one machine share. Two machines would each have
// their own, and overwrite each other's changes, so a history on a network disk has a rollback journal.
import { rmSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { whenFree } from './lock.ts';

export const hasWriteAheadLog = (sqlite: Sqlite.Database): boolean =>
  sqlite.pragma('journal_mode', { simple: true }) === 'wal';

/** For a new history only. One without a log may be served from this disk to other machines. */
export function useWriteAheadLog(sqlite: Sqlite.Database): void {
  whenFree(() => sqlite.pragma('journal_mode = WAL'));
}

/** Moves what the log holds into the database. `vet` throws for a file that must not be changed. */
export function leaveWriteAheadLog(path: string, vet: (sqlite: Sqlite.Database) => unknown): void {
  whenFree(() => {
    const sqlite = new Sqlite(path, { timeout: 0 });
    try {
      // Set before the first read, this keeps the log's index in private memory, and needs every other user gone.
      sqlite.pragma('locking_mode = EXCLUSIVE');
      if (!hasWriteAheadLog(sqlite)) return;
      vet(sqlite);
      sqlite.pragma('synchronous = FULL');
      sqlite.pragma('fullfsync = ON');
      sqlite.pragma('journal_mode = DELETE');
      rmSync(`${path}-shm`, { force: true });
    } finally {
      sqlite.close();
    }
  });
}
