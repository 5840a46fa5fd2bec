import type { HistoryFacets, HistoryPage, HistoryQuery } from '../model/results/history.ts';
import type { Status } from '../model/results/result.ts';
import type { RunSummary } from '../model/results/run.ts';
import type { Database } from './database.ts';

type SummaryRow = Omit<RunSummary, 'isBaseline' | 'workloads' | 'workloadTitles' | 'devices' | 'counts'> & {
  key: number;
  isBaseline: number;
};

const DEFAULT_PAGE = 50;

function conditionsOf(query: HistoryQuery): { where: string; values: string[] } {
  const tests = [query.deleted ? 'deleted_at IS NOT NULL' : 'deleted_at IS NULL'];
  const values: string[] = [];
  const demand = (test: string, value: string | undefined): void => {
    if (value === undefined) return;
    tests.push(test);
    values.push(value);
  };
  const onDevice = (test: string): string => `EXISTS (SELECT 1 FROM run_devices WHERE run = key AND ${test})`;
  for (const word of query.search?.toLowerCase().match(/\S+/g) ?? []) demand('instr(search_text, ?)', word);
  demand('label = ?', query.label);
  // Times are compared as text, so they must be in the stored format.
  demand('started_at >= ?', query.since && new Date(query.since).toISOString());
  demand('started_at < ?', query.before && new Date(query.before).toISOString());
  demand('EXISTS (SELECT 1 FROM run_workloads WHERE run = key AND workload = ?)', query.workload);
  const byKind = "(SELECT text ->> 'kind' FROM texts WHERE hash = description) = lower(?)";
  const byName = "instr(lower(device_id || ' ' || name), lower(?))";
  demand(onDevice(/^[cg]pu$/i.test(query.device ?? '') ? byKind : byName), query.device);
  demand(onDevice('driver = ?'), query.driver);
  return { where: tests.join(' AND '), values };
}

function summarise(db: Database, { key, ...row }: SummaryRow): RunSummary {
  const counts = db.all<{ status: Status; count: number }>(
    'SELECT status, count(*) AS count FROM results WHERE run = ? AND status IS NOT NULL GROUP BY status',
    key,
  );
  const workloads = db.all<{ id: string; title: string }>(
    "SELECT workload AS id, text ->> 'title' AS title FROM run_workloads JOIN texts ON hash = description WHERE run = ?",
    key,
  );
  return {
    ...row,
    isBaseline: Boolean(row.isBaseline),
    workloads: workloads.map(({ id }) => id),
    workloadTitles: workloads.map(({ title }) => title),
    devices: db.all('SELECT device_id AS id, name, driver FROM run_devices WHERE run = ?', key),
    counts: Object.fromEntries(counts.map(({ status, count }) => [status, count])),
  };
}

export function searchRuns(db: Database, query: HistoryQuery): HistoryPage {
  const { where, values } = conditionsOf(query);
  const { limit = DEFAULT_PAGE, offset = 0 } = query;
  const rows = db.all<SummaryRow>(
    `SELECT key, id, state, started_at AS startedAt, label, notes, case_count AS caseCount, host ->> 'name' AS host,
       is_baseline AS isBaseline
     FROM runs WHERE ${where} ORDER BY started_at DESC, key DESC LIMIT ? OFFSET ?`,
    ...values,
    limit,
    offset,
  );
  // A short page is the last one, which saves a second scan.
  const isLast = rows.length < limit && (rows.length > 0 || offset === 0);
  const total = isLast
    ? offset + rows.length
    : db.all<{ total: number }>(`SELECT count(*) AS total FROM runs WHERE ${where}`, ...values)[0].total;
  return { runs: rows.map((row) => summarise(db, row)), total };
}

export function readFacets(db: Database): HistoryFacets {
  const visible = 'run NOT IN (SELECT key FROM runs WHERE deleted_at IS NOT NULL)';
  const texts = (sql: string): string[] => db.all<{ text: string }>(sql).map(({ text }) => text);
  const devices = db.all<{ id: string; name: string; driver: string }>(
    `SELECT DISTINCT device_id AS id, name, driver FROM run_devices WHERE ${visible} ORDER BY name`,
  );
  return {
    workloads: texts(`SELECT DISTINCT workload AS text FROM run_workloads WHERE ${visible} ORDER BY 1`),
    devices: [...new Map(devices.map(({ id, name }) => [id, { id, name }])).values()],
    drivers: [...new Set(devices.map(({ driver }) => driver))].sort(),
    labels: texts("SELECT DISTINCT label AS text FROM runs WHERE deleted_at IS NULL AND label != '' ORDER BY 1"),
  };
}
