import type { Explanation } from '../model/results/explanation.ts';
import type { Result } from '../model/results/result.ts';
import type { Database } from './database.ts';
import { readDetails, saveDetails } from './details.ts';
import { readHeader } from './read.ts';

const MAX_LOOKED_AT = 10;

/** Keeps it with the case, or with that case's old version, in place of any earlier one. */
export function saveExplanation(
  db: Database,
  { run, index, isOld }: { run: number; index: number; isOld: boolean },
  explanation: Explanation,
  counted: Result['counted'],
): void {
  db.write(() => {
    const { old } = readDetails(db, run, index);
    saveDetails(db, run, index, isOld ? { old: old && { ...old, explanation } } : { explanation });
    if (!counted) return;
    const path = isOld ? '$.against.old.counted' : '$.counted';
    const values = [path, JSON.stringify(counted), run, index];
    db.run('UPDATE results SET result = json_set(result, ?, json(?)) WHERE run = ? AND position = ?', ...values);
  });
}

/** Files in other folders may have the same name, and a bare file may have several kernels. */
function subjectOf(db: Database, run: number): string {
  const [{ file, flags = [] }] = readHeader(db, run).request.sweeps;
  return JSON.stringify([file, flags.filter(({ name }) => name === '--kernel')]);
}

/** The case of the same file, kernel flag, device and model that was explained last before this one's run began. */
export function explainedBefore(
  db: Database,
  run: number,
  index: number,
): { runId: string; result: Result; explanation: Explanation } | undefined {
  const own = readDetails(db, run, index).explanation;
  const rows = db.all<{ key: number; id: string; position: number; result: string }>(
    `SELECT runs.key, runs.id, earlier.position, earlier.result FROM results AS own
       JOIN cases AS own_case ON own_case.key = own.case_key
       JOIN cases ON cases.workload = own_case.workload AND cases.device_id = own_case.device_id
       JOIN results AS earlier ON earlier.case_key = cases.key AND earlier.run < own.run
       JOIN details ON details.result = earlier.key AND details.name = 'explanation'
       JOIN runs ON runs.key = earlier.run AND deleted_at IS NULL
     WHERE own.run = ? AND own.position = ? ORDER BY earlier.key DESC LIMIT ${MAX_LOOKED_AT}`,
    run,
    index,
  );
  for (const { key, id, position, result } of rows) {
    const { explanation } = readDetails(db, key, position);
    if (explanation && explanation.model.id === own?.model.id && subjectOf(db, key) === subjectOf(db, run))
      return { runId: id, result: JSON.parse(result) as Result, explanation };
  }
  return undefined;
}
