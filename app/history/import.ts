import type { ImportOutcome } from '../model/results/history.ts';
import type { FullRun } from '../model/results/run.ts';
import type { Database } from './database.ts';
import { restoreRuns } from './edit.ts';
import type { RunRef } from './find.ts';
import { insertResults, insertRun } from './write.ts';

/** Adds the runs that are missing, all or none. A run that was deleted here comes back. */
export function importRuns(db: Database, runs: FullRun[]): ImportOutcome {
  return db.write(() => {
    const outcome: ImportOutcome = { added: [], alreadyPresent: [] };
    for (const { results, ...header } of runs) {
      const known = db.get<RunRef & { deletedAt: string | null }>(
        'SELECT key, id, deleted_at AS deletedAt FROM runs WHERE id = ?',
        header.id,
      );
      outcome[known?.deletedAt === null ? 'alreadyPresent' : 'added'].push(header.id);
      if (known) restoreRuns(db, [known]);
      else insertResults(db, insertRun(db, header, []), results);
    }
    return outcome;
  });
}
