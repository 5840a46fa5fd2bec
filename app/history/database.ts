import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { InputError } from '../model/errors.ts';
import { cached } from '../model/lists.ts';
import { beforeExit } from '../system/clean-up.ts';
import { describeFileError } from '../system/file-errors.ts';
import { makeFolder } from '../system/folders.ts';
import { hasWriteAheadLog, leaveWriteAheadLog, useWriteAheadLog } from './journal.ts';
import { migrate, MIGRATIONS_FOLDER, versionOf } from './migrate.ts';
import { isOnNetworkDisk } from './network-disk.ts';
import { announcePresence, wasOpenedOverNetwork } from './presence.ts';

const BUSY_TIMEOUT_MS = 30_000;

const READ_ONLY = 'is read-only. Change the permissions of its folder and files, or set WEIR_HOME to another folder.';

const NO_LOCKS = 'its disk may have no file locks. Set WEIR_HOME to a folder on another disk.';

type Value = Buffer | string | number | null;
type Bindings = Value[] | [Record<string, Value>];

/** SQLite's failures in words that say what to do. Anything else is a bug, and passes through. */
function explain(error: unknown, path: string): unknown {
  if (!(error instanceof Sqlite.SqliteError)) return error;
  const kept = 'What was already saved is intact.';
  const causes: Record<string, string> = {
    CORRUPT: `is damaged (${error.message}). Weir will not overwrite it: restore a copy, or move it away to start anew.`,
    FULL: `cannot grow: the disk is full. ${kept}`,
    IOERR: `cannot be read or written (${error.code}); the disk may be full. ${kept}`,
    BUSY: `is locked by another program. Try again when it has finished.${isOnNetworkDisk(dirname(path)) ? ` If none has it open, ${NO_LOCKS}` : ''}`,
    READONLY: READ_ONLY,
    CANTOPEN: 'cannot be opened. Check its permissions, or set WEIR_HOME to another folder.',
  };
  if (/^SQLITE_IOERR_(RD)?LOCK$/.test(error.code))
    return new InputError(`The history at ${path} cannot be locked: ${NO_LOCKS}`);
  const cause = causes[error.code.split('_')[1].replace('NOTADB', 'CORRUPT')];
  return cause ? new InputError(`The history at ${path} ${cause}`) : error;
}

/** The connection, with statements prepared once and errors explained. */
export class Database {
  readonly path: string;
  readonly close: () => void;
  isReadOnly = false;
  private readonly sqlite: Sqlite.Database;
  private readonly hasLog: boolean;
  private readonly statements = new Map<string, Sqlite.Statement>();

  /** `copy` is opened in the place of `path`, and removed at the end. */
  constructor(path: string, migrationsFolder: string = MIGRATIONS_FOLDER, copy?: { path: string; remove(): void }) {
    this.path = path;
    try {
      makeFolder(dirname(path));
    } catch (error) {
      throw new InputError(`Cannot make the data folder ${dirname(path)}: ${describeFileError(error)}.`);
    }
    const isShared = !copy && isOnNetworkDisk(dirname(path));
    const presence =
      isShared || (!copy && wasOpenedOverNetwork(path)) ? this.guard(() => announcePresence(path)) : null;
    const version = (sqlite: Sqlite.Database): number => versionOf(sqlite, migrationsFolder, path);
    try {
      if (isShared) this.guard(() => leaveWriteAheadLog(path, version));
      this.sqlite = this.guard(() => new Sqlite(copy?.path ?? path, { timeout: BUSY_TIMEOUT_MS }));
    } catch (error) {
      presence?.release();
      throw error;
    }
    // SQLite removes the -wal and -shm files only when the connection is closed.
    this.close = beforeExit(() => {
      this.sqlite.close();
      presence?.release();
      copy?.remove();
    });
    try {
      // On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore this.
      this.guard(() => this.sqlite.pragma('fullfsync = ON'));
      this.hasLog = this.guard(() => {
        if (!isShared && version(this.sqlite) === 0) useWriteAheadLog(this.sqlite);
        migrate(this.sqlite, migrationsFolder, path);
        return hasWriteAheadLog(this.sqlite);
      });
    } catch (error) {
      this.close();
      throw error;
    }
    // The point of marking a case as started is to survive the machine going down. Without a log, that takes EXTRA.
    this.sqlite.pragma(`synchronous = ${this.hasLog ? 'FULL' : 'EXTRA'}`);
    this.sqlite.pragma('foreign_keys = ON');
  }

  all<Row>(sql: string, ...values: Bindings): Row[] {
    return this.guard(() => this.statement(sql).all(...values) as Row[]);
  }

  get<Row>(sql: string, ...values: Bindings): Row | undefined {
    return this.guard(() => this.statement(sql).get(...values) as Row | undefined);
  }

  /** Gives the key of the last row inserted. */
  run(sql: string, ...values: Bindings): number {
    return this.guard(() => Number(this.statement(sql).run(...values).lastInsertRowid));
  }

  /** Takes the write lock at once: upgrading a read would fail, not wait, when another process writes. */
  write<T>(work: () => T): T {
    return this.guard(() => this.sqlite.transaction(work).immediate());
  }

  /** As `write`, but it reaches the disk only with the next write. A crash of Weir cannot lose it, and one of the machine can. */
  writeUnsynced(work: () => void): void {
    // Without a log, a crash could then damage the database.
    if (this.sqlite.inTransaction || !this.hasLog) return this.write(work);
    this.sqlite.pragma('synchronous = NORMAL');
    try {
      this.write(work);
    } finally {
      this.sqlite.pragma('synchronous = FULL');
    }
  }

  refuseChanges(): void {
    this.isReadOnly = true;
    this.sqlite.pragma('query_only = ON');
  }

  /** For work that would otherwise fail late, or on a lock. */
  requireWritable(): void {
    if (this.isReadOnly) throw new InputError(`The history at ${this.path} ${READ_ONLY}`);
  }

  private statement(sql: string): Sqlite.Statement {
    return cached(this.statements, sql, () => this.sqlite.prepare(sql));
  }

  private guard<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw explain(error, this.path);
    }
  }
}
