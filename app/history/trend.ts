import type { CaseIdentity, TrendPoint } from '../model/results/history.ts';
import type { Result } from '../model/results/result.ts';
import { paramsKey } from '../model/workloads/axes.ts';
import type { Database } from './database.ts';

const MAX_POINTS = 1000;

/** The newest measurements of one case, oldest first. */
export function readTrend(db: Database, { workload, deviceId, params }: CaseIdentity): TrendPoint[] {
  const rows = db.all<Omit<TrendPoint, 'result' | 'changes'> & { result: string }>(
    `SELECT id AS runId, started_at AS startedAt, label, driver, result
     FROM (SELECT runs.key AS run, results.key AS result_key, id, started_at, label
           FROM cases CROSS JOIN results ON case_key = cases.key CROSS JOIN runs ON runs.key = results.run
           WHERE workload = :workload AND device_id = :deviceId AND params = :params AND deleted_at IS NULL
           ORDER BY started_at DESC, runs.key DESC LIMIT ${MAX_POINTS}) AS newest
       CROSS JOIN results ON results.key = result_key
       CROSS JOIN run_devices ON run_devices.run = newest.run AND device_id = :deviceId
     WHERE status != 'cancelled' ORDER BY started_at, newest.run`,
    { workload, deviceId, params: paramsKey(params) },
  );
  const points = rows.map((row): TrendPoint => ({ ...row, result: JSON.parse(row.result) as Result, changes: [] }));
  let lastBuilt: Result | undefined;
  points.forEach(({ driver, result, changes }, index) => {
    if (index > 0 && driver !== points[index - 1].driver) changes.push('driver');
    if (result.sourceHash === null) return;
    if (lastBuilt && result.sourceHash !== lastBuilt.sourceHash) changes.push('source');
    if (lastBuilt && result.buildOptions.join(' ') !== lastBuilt.buildOptions.join(' ')) changes.push('options');
    lastBuilt = result;
  });
  return points;
}
