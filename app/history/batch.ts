import { isDeepStrictEqual } from 'node:util';
import type { FullRun, RunHeader } from '../model/results/run.ts';
import type { Database } from './database.ts';
import { readHeader } from './read.ts';
import { insertDevices, insertResults, searchText } from './write.ts';

export function eraseRun(db: Database, run: number): void {
  db.run('DELETE FROM runs WHERE key = ?', run);
}

export function saveBatch(db: Database, run: number, { state, finishedAt, request, batch }: RunHeader): void {
  db.run(
    'UPDATE runs SET state = ?, finished_at = ?, request = ?, batch = ? WHERE key = ?',
    ...[state, finishedAt, JSON.stringify(request), JSON.stringify(batch), run],
  );
}

/** Replaces a Slurm run's results and devices, all or none. Its label and notes stay as they are. */
export function saveGathered(db: Database, run: number, before: FullRun, now: FullRun): void {
  db.write(() => {
    saveBatch(db, run, now);
    if (isDeepStrictEqual(before.results, now.results)) return;
    db.run('DELETE FROM results WHERE run = ?', run);
    db.run('DELETE FROM run_devices WHERE run = ?', run);
    insertDevices(db, run, now.devices);
    insertResults(db, run, now.results);
    const { host, machines, caseCount } = now;
    db.run(
      'UPDATE runs SET host = ?, machines = ?, case_count = ?, search_text = ? WHERE key = ?',
      ...[
        JSON.stringify(host),
        JSON.stringify(machines ?? {}),
        caseCount,
        searchText({ ...readHeader(db, run), host }),
        run,
      ],
    );
  });
}
