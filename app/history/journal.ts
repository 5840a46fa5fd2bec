// A write-ahead log keeps its index in memory that the processes of one machine share. Two machines would each have
// their own, and overwrite each other's changes, so a history on a network disk has a rollback journal.
import { basename, dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { InputError } from '../model/errors.ts';
import { namesIn } from '../system/names-in.ts';
import { whenFree } from './lock.ts';

export const hasWriteAheadLog = (sqlite: Sqlite.Database): boolean =>
  sqlite.pragma('journal_mode', { simple: true }) === 'wal';

/** For a new history only. One without a log may be served from this disk to other machines. */
export function useWriteAheadLog(sqlite: Sqlite.Database): void {
  whenFree(() => sqlite.pragma('journal_mode = WAL'));
}

/**
 * Whoever uses the log has its index on the disk. That is the only sign of it where its locks do not reach here,
 * and a crash leaves the same sign, so only the user can tell the two apart.
 */
function requireUnusedLog(path: string): void {
  const index = `${basename(path)}-shm`;
  // NFS remembers that a file was missing, but reads a folder afresh.
  if (!namesIn(dirname(path)).includes(index)) return;
  throw new InputError(
    `The history at ${path} must be converted for a network disk, but another Weir may have it open. ` +
      'Close Weir on every machine, also the one that serves the disk, and try again. ' +
      `If none is running, delete ${index} beside it, which holds no results. Keep the -wal file, which does.`,
  );
}

/** Moves what the log holds into the database. `vet` throws for a file that must not be changed. */
export function leaveWriteAheadLog(path: string, vet: (sqlite: Sqlite.Database) => unknown): void {
  whenFree(() => {
    requireUnusedLog(path);
    const sqlite = new Sqlite(path, { timeout: 0 });
    try {
      // Set before the first read, this keeps the log's index in private memory, and needs every other user gone.
      sqlite.pragma('locking_mode = EXCLUSIVE');
      if (!hasWriteAheadLog(sqlite)) return;
      vet(sqlite);
      sqlite.pragma('synchronous = FULL');
      sqlite.pragma('fullfsync = ON');
      sqlite.pragma('journal_mode = DELETE');
    } finally {
      sqlite.close();
    }
  });
}
