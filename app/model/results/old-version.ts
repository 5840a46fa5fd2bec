// A run against an old version is one run, whose results each hold their old partner. `ID:old` reads those as a run.
import { InputError } from '../errors.ts';
import type { Evidence, Result } from './result.ts';
import type { Run, RunHeader } from './run.ts';

const SUFFIX = ':old';

export const oldIdOf = (id: string): string => id + SUFFIX;

/** The name without `:old`, or null where it has none. */
export const pairOfOld = (name: string): string | null =>
  name.endsWith(SUFFIX) ? name.slice(0, -SUFFIX.length) : null;

export const isPair = ({ workloads }: Pick<RunHeader, 'workloads'>): boolean =>
  workloads.at(0)?.oldVersion !== undefined;

/** It takes the new version's workload id, since the two files may have different names. */
export function oldVersionOf<Pair extends Run>(run: Pair): Pair {
  const { oldVersion, ...workload } = run.workloads[0];
  if (!oldVersion) throw new InputError(`Run ${run.id} was not run against an old version.`);
  const { name, axes, files } = oldVersion;
  const results = run.results.flatMap(({ against, evidence }: Result & { evidence?: Evidence }) =>
    against ? { ...against.old, workload: workload.id, ...(evidence && { evidence: oldEvidenceOf(evidence) }) } : [],
  );
  return {
    ...run,
    id: oldIdOf(run.id),
    label: name,
    notes: '',
    request: { ...run.request, against: undefined },
    workloads: [{ ...workload, axes, files }],
    results,
  };
}

export const oldEvidenceOf = ({ old }: Evidence): Evidence =>
  old ?? { source: null, buildLog: '', output: '', samples: [] };

/** A pair by itself stands for its two versions. */
export const withOldVersion = <Pair extends Run>(runs: Pair[]): Pair[] =>
  runs.length === 1 && isPair(runs[0]) ? [oldVersionOf(runs[0]), runs[0]] : runs;
