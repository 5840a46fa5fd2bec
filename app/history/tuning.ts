import type { Evidence, Result } from '../model/result.ts';
import type { RunRequest } from '../model/run.ts';
import type { RaceRecord } from '../model/tuning.ts';
import type { Database } from './database.ts';
import { insertCase, markStarted, saveResult } from './write.ts';

export function saveRaces(db: Database, run: number, races: RaceRecord[]): void {
  db.run('UPDATE runs SET races = ? WHERE key = ?', JSON.stringify(races), run);
}

/** Stores a case as started: a new one at the end of the run, or one that an interruption left unmeasured. */
export function beginCase(db: Database, run: number, result: Result, races: RaceRecord[]): void {
  db.write(() => {
    db.run('DELETE FROM results WHERE run = ? AND position = ?', run, result.index);
    insertCase(db, run, result);
    db.run('UPDATE runs SET case_count = max(case_count, ?) WHERE key = ?', result.index + 1, run);
    markStarted(db, run, result.index);
    saveRaces(db, run, races);
  });
}

/** The result and the time that it took from the budget, both or neither. */
export function saveTrial(db: Database, run: number, result: Result, evidence: Evidence, races: RaceRecord[]): void {
  db.write(() => {
    saveResult(db, run, result, evidence);
    saveRaces(db, run, races);
  });
}

/** The caller holds the run's claim. */
export function reopenRun(db: Database, run: number, request: RunRequest, races: RaceRecord[]): void {
  db.run(
    "UPDATE runs SET state = 'running', finished_at = NULL, request = ?, races = ? WHERE key = ?",
    ...[JSON.stringify(request), JSON.stringify(races), run],
  );
}
