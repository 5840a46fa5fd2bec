import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import type { Result } from '../model/results/result.ts';
import type { RunState } from '../model/results/run.ts';
import type { Database } from './database.ts';
import type { RunRef } from './find.ts';
import { markWentDown } from './interruptions.ts';
import { isLocked, lockFolderOf, tryLock, type Lock } from './lock.ts';
import { isOnNetworkDisk } from './network-disk.ts';

const lockPath = (db: Database, id: string): string => join(lockFolderOf(dirname(db.path)), id);
const cancelPath = (db: Database, id: string): string => `${lockPath(db, id)}.cancel`;

/** Held by the process that measures a run. Whoever else can take it knows that this process is dead. */
export function claimRun(db: Database, id: string): Lock | null {
  db.requireWritable();
  const path = lockPath(db, id);
  const lock = tryLock(path);
  // A cancel request left for the previous process must not stop the resumed run.
  if (lock) rmSync(cancelPath(db, id), { force: true });
  return (
    lock && {
      release() {
        lock.release();
        for (const file of [path, cancelPath(db, id)]) rmSync(file, { force: true });
      },
    }
  );
}

/** Writes a file that the process which holds the run's lock polls for. */
export function requestCancel(db: Database, id: string): void {
  writeFileSync(cancelPath(db, id), '');
}

export function isCancelRequested(db: Database, id: string): boolean {
  return existsSync(cancelPath(db, id));
}

/** Held while measuring. A GPU's host work would disturb a CPU device, so all devices share it. */
export function claimMachine(home: string): Lock | null {
  const own = tryLock(join(lockFolderOf(home), `machine-${encodeURIComponent(hostname())}`));
  if (!own || isOnNetworkDisk(home)) return own;
  // All who use a local disk are on one machine, whatever they call it: containers, and earlier versions of Weir.
  let common: Lock | null = null;
  try {
    common = tryLock(join(lockFolderOf(home), 'machine'));
    return common && { release: () => [common, own].forEach((lock) => lock?.release()) };
  } finally {
    if (!common) own.release();
  }
}

/** Ends a run, and gives the results that this changed. `finishedAt` is null where its process died. */
export function endRun(db: Database, run: number, state: RunState, finishedAt: string | null): Result[] {
  return db.write(() => {
    const row = db.get<{ active: number | null }>(
      "SELECT active_case AS active FROM runs WHERE key = ? AND state = 'running'",
      run,
    );
    if (!row) return [];
    const culprit = finishedAt === null ? row.active : null;
    const open = db.all<{ key: number; result: string }>(
      'SELECT key, result FROM results WHERE run = ? AND (status IS NULL OR position = ?)',
      run,
      culprit,
    );
    db.run('UPDATE runs SET state = ?, finished_at = ?, active_case = NULL WHERE key = ?', state, finishedAt, run);
    return open.map(({ key, result: json }) => {
      const result = JSON.parse(json) as Result;
      if (result.index === culprit) markWentDown(result);
      else
        Object.assign(result, { status: 'cancelled', message: `The run was ${state} before this case was measured.` });
      db.run('UPDATE results SET status = ?, result = ? WHERE key = ?', result.status, JSON.stringify(result), key);
      return result;
    });
  });
}

const runningRuns = (db: Database): RunRef[] => db.all("SELECT key, id FROM runs WHERE state = 'running'");

/** Call it right after copying the history. Later, a run that has since ended normally would look abandoned too. */
export function endAbandonedRunsInCopy(db: Database): void {
  for (const { key, id } of runningRuns(db)) if (!isLocked(lockPath(db, id))) endRun(db, key, 'interrupted', null);
}

export function endAbandonedRuns(db: Database): void {
  if (db.isReadOnly) return;
  for (const { key, id } of runningRuns(db)) {
    const lock = claimRun(db, id);
    try {
      if (lock) endRun(db, key, 'interrupted', null);
    } catch {
      // On a full disk the history must still be readable; the next look tries again.
    } finally {
      lock?.release();
    }
  }
}
