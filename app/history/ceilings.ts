import { isBuiltIn } from '../analysis/findings/checking.ts';
import { chooseCeilings } from '../analysis/roofline/ceilings.ts';
import type { Ceilings } from '../model/devices/ceilings.ts';
import type { Device } from '../model/devices/device.ts';
import type { Result } from '../model/results/result.ts';
import type { Run } from '../model/results/run.ts';
import type { WorkloadInfo } from '../model/workloads/workload.ts';
import type { Database } from './database.ts';
import { readHeader } from './read.ts';

/** The latest runs of each case, so that a history made of nothing but them is as quick as any. */
const MAX_LOOKED_AT = 500;
const MAX_CANDIDATES = 8;

/** The cases on one device that can give a ceiling. Their `params` are pairs in JSON. */
const ROOF_CASES = `SELECT key FROM cases WHERE workload = :workload AND device_id = :deviceId
  AND EXISTS (SELECT 1 FROM json_each(:roofs) AS test WHERE instr(params, json_array(:axis, test.key)))
  AND NOT EXISTS (SELECT 1 FROM json_each(:only) AS fixed
    WHERE instr(params, '["' || fixed.key || '",') AND NOT instr(params, json_array(fixed.key, fixed.value)))`;

/** The nearest runs in time that have such cases, those with the device's driver first, each with only those results. */
function runsNear(db: Database, run: Run, { id: deviceId, driver }: Device, { id, ceilings }: WorkloadInfo): Run[] {
  if (!ceilings) return [];
  const { axis, roofs, only } = ceilings;
  const cases = { workload: id, deviceId, axis, roofs: JSON.stringify(roofs), only: JSON.stringify(only) };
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

/** Older runs lack the declaration, so today's is used. A user's experiment may have a built-in workload's name. */
function withDeclarations<Read extends Run>(run: Read, builtIns: WorkloadInfo[]): Read {
  const workloads = run.workloads.map((workload) => {
    const builtIn = isBuiltIn(run, workload.id) ? builtIns.find(({ id }) => id === workload.id) : undefined;
    return { ...workload, ceilings: builtIn?.ceilings };
  });
  return { ...run, workloads };
}

/** The run with the ceilings of its devices, where any are known. */
export function withCeilings<Read extends Run>(db: Database, stored: Read, builtIns: WorkloadInfo[]): Read {
  const run = withDeclarations(stored, builtIns);
  const near = (device: Device): Run[] =>
    builtIns.flatMap((workload) => runsNear(db, run, device, workload)).map((each) => withDeclarations(each, builtIns));
  const ceilings: Ceilings = Object.fromEntries(
    run.devices
      .map((device) => [device.id, chooseCeilings(run, device, near(device))] as const)
      .filter(([, found]) => Object.keys(found).length > 0),
  );
  return Object.keys(ceilings).length > 0 ? { ...run, ceilings } : run;
}
