// One checksum for each part of an exported run, so that a mismatch can name the part.
import * as z from 'zod';
import { sha256 } from '../../system/hash.ts';
import type { StoredRun } from './checks.ts';

/** By run id, then by part. Sources need none: results name them by their hash. */
export const checksumsSchema = z.record(z.string(), z.record(z.string(), z.string()));
type Checksums = z.infer<typeof checksumsSchema>;

/** Of the values alone, so that spacing, the order of keys and the spelling of numbers may change. */
function checksumOf(part: unknown): string {
  const sorted = (_: string, value: unknown): unknown =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return sha256(JSON.stringify(part, sorted)).slice(0, 16);
}

function checksumsOfRun({ results, ...header }: StoredRun): Checksums[string] {
  const parts: [string, unknown][] = [
    ...Object.entries(header),
    ...results.map((result, index): [string, unknown] => [`results[${index}]`, result]),
  ];
  return Object.fromEntries(
    parts.filter(([, value]) => value !== undefined).map(([name, value]) => [name, checksumOf(value)]),
  );
}

export function checksumsOf(runs: StoredRun[]): Checksums {
  return Object.fromEntries(runs.map((run) => [run.id, checksumsOfRun(run)]));
}

/** The first thing that is not as it was exported. */
export function alterationOf(runs: StoredRun[], checksums: Checksums): string | null {
  const unseen = new Map(Object.entries(checksums));
  for (const [at, run] of runs.entries()) {
    const [stated, found] = [unseen.get(run.id), checksumsOfRun(run)];
    if (!stated) return `runs[${at}], with the id ${run.id}, was added or renamed`;
    const part = Object.keys({ ...stated, ...found }).find((name) => stated[name] !== found[name]);
    if (part !== undefined) return `runs[${at}].${part}, in run ${run.id}, does not match its checksum`;
    unseen.delete(run.id);
  }
  return unseen.size > 0 ? `run ${[...unseen.keys()][0]} was removed` : null;
}
