import { compareVersions } from '../analysis/compare/compare.ts';
import { isDecided } from '../analysis/compare/tendency.ts';
import { byProblem } from '../analysis/ranking/ranking.ts';
import { isPair } from '../model/results/old-version.ts';
import { isFailure, isTimed } from '../model/results/result.ts';
import type { Run } from '../model/results/run.ts';
import { isGoodVersion, type Version } from '../model/results/versions.ts';
import type { Database } from './database.ts';
import { readRun } from './read.ts';

const MOST_VERSIONS = 50;

/** Only a run that began here has a fingerprint. */
const NEWEST_RUN_OF_EACH = `SELECT max(key) AS key, group_concat(id) AS ids, row_number() OVER (ORDER BY min(key)) AS number
  FROM runs JOIN run_workloads ON run = key JOIN texts ON hash = description
  WHERE deleted_at IS NULL AND fingerprint IS NOT NULL AND races IS NULL AND state = 'finished'
    AND request ->> '$.sweeps[0].file' IN (SELECT value FROM json_each(?)) AND text -> '$.files' IS NOT NULL
  GROUP BY text -> '$.files' ORDER BY 1 DESC LIMIT ${MOST_VERSIONS}`;

function outcomeOf(run: Run): Version['outcome'] {
  if (!isGoodVersion(run)) return (run.results.find(({ status }) => isFailure(status)) ?? run.results[0]).status;
  const rows = isPair(run) ? compareVersions(run).rows : [];
  const [verdict = null, other] = new Set(
    (rows.some(isDecided) ? rows.filter(isDecided) : rows).map((row) => row.verdict),
  );
  return other ? null : verdict;
}

/** The versions of these files that have run here. The one that ran last comes last. */
export function readVersions(db: Database, files: string[]): Version[] {
  const newest = db.all<{ key: number; ids: string; number: number }>(NEWEST_RUN_OF_EACH, JSON.stringify(files));
  return newest.reverse().map(({ key, ids, number }) => {
    const run = readRun(db, key);
    const last = byProblem(run.workloads[0], run.results.filter(isTimed)).at(-1);
    return {
      number,
      runId: run.id,
      runIds: ids.split(','),
      startedAt: run.startedAt,
      deviceId: last?.[0].device.id ?? '',
      isGood: isGoodVersion(run),
      seconds: last ? Math.min(...last.map(({ seconds }) => seconds.median)) : null,
      outcome: outcomeOf(run),
    };
  });
}
