import { InputError } from '../model/errors.ts';
import { UNDO_DAYS } from '../model/results/history.ts';
import { hasEnded, MAX_LABEL_LENGTH, MAX_NOTES_LENGTH } from '../model/results/run.ts';
import type { Database } from './database.ts';
import type { RunRef } from './find.ts';
import { readHeader } from './read.ts';
import { searchText } from './write.ts';

export function annotateRun(db: Database, run: number, changes: { label?: string; notes?: string }): void {
  db.write(() => {
    const header = readHeader(db, run);
    const { label = header.label, notes = header.notes } = changes;
    if (label.length > MAX_LABEL_LENGTH) throw new InputError(`A label has at most ${MAX_LABEL_LENGTH} characters.`);
    if (notes.length > MAX_NOTES_LENGTH) throw new InputError(`Notes have at most ${MAX_NOTES_LENGTH} characters.`);
    db.run(
      'UPDATE runs SET label = ?, notes = ?, search_text = ? WHERE key = ?',
      label,
      notes,
      searchText({ ...header, label, notes }),
      run,
    );
  });
}

export function pinBaseline(db: Database, run: number | null): void {
  db.write(() => {
    db.run('UPDATE runs SET is_baseline = 0 WHERE is_baseline');
    db.run('UPDATE runs SET is_baseline = 1 WHERE key = ?', run);
  });
}

/** Hides these runs, and erases those whose time for an undo has passed. */
export function deleteRuns(db: Database, runs: RunRef[], now: Date = new Date()): void {
  db.write(() => {
    for (const { key, id } of runs) {
      if (!hasEnded(readHeader(db, key))) throw new InputError(`Run ${id} is still running. Cancel it first.`);
      db.run('UPDATE runs SET deleted_at = ? WHERE key = ?', now.toISOString(), key);
    }
    db.run('DELETE FROM runs WHERE deleted_at < ?', new Date(now.getTime() - UNDO_DAYS * 86_400_000).toISOString());
  });
}

export function restoreRuns(db: Database, runs: RunRef[]): void {
  db.write(() => {
    for (const { key } of runs) db.run('UPDATE runs SET deleted_at = NULL WHERE key = ?', key);
  });
}
