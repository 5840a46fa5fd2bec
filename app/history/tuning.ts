import type { Evidence, Result } from '../model/results/result.ts';
import type { RunRequest } from '../model/results/run.ts';
import type { SearchRecord } from '../model/results/tuning.ts';
import type { Database } from './database.ts';
import { markStarted, replaceCase, saveResult } from './write.ts';

export function saveSearches(db: Database, run: number, races: SearchRecord[]): void {
  db.run('UPDATE runs SET races = ? WHERE key = ?', JSON.stringify(races), run);
}

/** Stores a case as started: a new one at the end of the run, or one that an interruption left unmeasured. */
export function beginCase(db: Database, run: number, result: Result, races: SearchRecord[]): void {
  db.write(() => {
    replaceCase(db, run, result);
    db.run('UPDATE runs SET case_count = max(case_count, ?) WHERE key = ?', result.index + 1, run);
    markStarted(db, run, result);
    saveSearches(db, run, races);
  });
}

/** The result and the time that it took from the budget, both or neither. */
export function saveTrial(db: Database, run: number, result: Result, evidence: Evidence, races: SearchRecord[]): void {
  db.write(() => {
    saveResult(db, run, result, evidence);
    saveSearches(db, run, races);
  });
}

/** The caller holds the run's claim. */
export function reopenRun(db: Database, run: number, request: RunRequest, races: SearchRecord[]): void {
  db.run(
    "UPDATE runs SET state = 'running', finished_at = NULL, request = ?, races = ? WHERE key = ?",
    ...[JSON.stringify(request), JSON.stringify(races), run],
  );
}
