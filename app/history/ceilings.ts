import { chooseCeilings } from '../analysis/roofline/ceilings.ts';
import { ROOF_OF_TEST, type Ceilings } from '../model/devices/ceilings.ts';
import type { Device } from '../model/devices/device.ts';
import type { Result } from '../model/results/result.ts';
import type { Run } from '../model/results/run.ts';
import type { Database } from './database.ts';
import { readHeader } from './read.ts';

/** The latest runs of each case, so that a history made of nothing but `peak` is as quick as any. */
const MAX_LOOKED_AT = 500;
const MAX_CANDIDATES = 8;

/** The cases of `peak` on one device that can give a ceiling. */
const ROOF_CASES = `SELECT key FROM cases WHERE workload = 'peak' AND device_id = :deviceId
  AND EXISTS (SELECT 1 FROM json_each(:tests) WHERE instr(params, '["test","' || value || '"]'))
  AND (instr(params, '["size","auto"]') OR NOT instr(params, '["size",'))`;

/** The nearest runs of `peak` in time, those with the device's driver first, each with only those results. */
function peakRunsNear(db: Database, run: Run, { id: deviceId, driver }: Device): Run[] {
  const cases = { deviceId, tests: JSON.stringify(Object.keys(ROOF_OF_TEST)) };
  const nearest = db.all<{ key: number }>(
    `SELECT runs.key FROM (SELECT DISTINCT run FROM (${ROOF_CASES}) AS roof CROSS JOIN results ON results.key IN
         (SELECT key FROM results WHERE case_key = roof.key ORDER BY run DESC LIMIT ${MAX_LOOKED_AT})) AS measured
       CROSS JOIN runs ON runs.key = measured.run
       CROSS JOIN run_devices ON run_devices.run = runs.key AND device_id = :deviceId
     WHERE deleted_at IS NULL AND id != :runId
     ORDER BY driver = :driver DESC, state = 'finished' DESC, abs(julianday(started_at) - julianday(:startedAt))
     LIMIT ${MAX_CANDIDATES}`,
    { ...cases, driver, runId: run.id, startedAt: run.startedAt },
  );
  return nearest.map(({ key }) => {
    const rows = db.all<{ result: string }>(
      `SELECT result FROM results WHERE run = :key AND status = 'ok' AND case_key IN (${ROOF_CASES})`,
      { ...cases, key },
    );
    return { ...readHeader(db, key), results: rows.map(({ result }) => JSON.parse(result) as Result) };
  });
}

/** The run with the ceilings of its devices, where any are known. */
export function withCeilings<Read extends Run>(db: Database, run: Read): Read {
  const ceilings: Ceilings = Object.fromEntries(
    run.devices
      .map((device) => [device.id, chooseCeilings(run, device, peakRunsNear(db, run, device))] as const)
      .filter(([, found]) => Object.keys(found).length > 0),
  );
  return Object.keys(ceilings).length > 0 ? { ...run, ceilings } : run;
}
