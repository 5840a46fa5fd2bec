import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { InputError, messageOf } from '../model/errors.ts';
import { formatBytes } from '../model/format.ts';
import { evidenceSchema, resultSchema } from '../model/result.ts';
import { hasEnded, runHeaderSchema, type FullRun } from '../model/run.ts';
import { sha256 } from '../system/hash.ts';

const FORMAT = 'weir-runs';
const VERSION = 1;
export const MAX_EXCHANGE_BYTES = 256 * 2 ** 20;

const fileSchema = z.object({
  runs: z.array(
    runHeaderSchema.extend({
      results: z.array(resultSchema.extend({ evidence: evidenceSchema.omit({ source: true }) })),
    }),
  ),
  /** By SHA-256, since many cases share one. */
  sources: z.record(z.string(), z.string()),
});
type StoredRun = z.infer<typeof fileSchema>['runs'][number];

/** A name that promises something else is a mistake, and may be that of the history itself. */
export function requireExportName(path: string): void {
  const extension = /\.(html|pdf|csv|md|sqlite(-wal|-shm)?)$/i.exec(path)?.[0];
  if (extension)
    throw new InputError(`An export is not a ${extension} file; name it like runs.weir. "weir report" writes reports.`);
}

export function encodeRuns(runs: FullRun[]): string {
  const sources: Record<string, string> = {};
  let bytes = 0;
  const stored = runs.map((run): StoredRun => {
    if (run.state === 'running') throw new InputError(`Run ${run.id} is still running. Export it when it has ended.`);
    if (run.state === 'submitted')
      throw new InputError(`Slurm still has run ${run.id}. Export it when it is collected.`);
    const results = run.results.map(({ evidence: { source, ...evidence }, ...result }) => {
      if (source !== null && result.sourceHash !== null) sources[result.sourceHash] = source;
      return { ...result, evidence };
    });
    bytes += Buffer.byteLength(JSON.stringify(results));
    requireImportable(bytes);
    return { ...run, results };
  });
  const text = `${JSON.stringify({ format: FORMAT, version: VERSION, runs: stored, sources })}\n`;
  requireImportable(Buffer.byteLength(text));
  return text;
}

function requireImportable(bytes: number): void {
  if (bytes <= MAX_EXCHANGE_BYTES) return;
  throw new InputError(
    `These runs take more than ${formatBytes(MAX_EXCHANGE_BYTES)}, the limit of one file. Export fewer.`,
  );
}

/** What a schema cannot say. */
function inconsistencyOf(run: StoredRun, sources: Map<string, string>): string | null {
  if (!hasEnded(run)) return 'it has not ended';
  // The cases of a missing shard never had a device.
  if (run.batch ? run.results.length > run.caseCount : run.results.length !== run.caseCount)
    return `it has ${run.results.length} of its ${run.caseCount} results`;
  if (Boolean(run.races) !== Boolean(run.request.tuning)) return 'it must have races exactly if it is a tuning';
  if (run.races && (run.races.length === 0 || run.workloads.length !== 1))
    return 'a tuning needs a race and one workload';
  for (const { deviceId, finalists } of run.races ?? []) {
    if (!run.devices.some(({ id }) => id === deviceId)) return 'a race names a device that the run lacks';
    if (finalists.some(({ index }) => index >= run.caseCount)) return 'a race names a result that the run lacks';
  }
  for (const [index, result] of run.results.entries()) {
    const place = `result ${index}`;
    if (result.index !== index) return `${place} is out of order`;
    if (!run.devices.some(({ id }) => id === result.device.id)) return `${place} names a device that the run lacks`;
    if (!run.workloads.some(({ id }) => id === result.workload)) return `${place} names a workload that the run lacks`;
    if ((result.status === 'ok') !== Boolean(result.seconds)) return `${place} must have a time exactly if it is ok`;
    if (result.sourceHash !== null && !sources.has(result.sourceHash))
      return `the source of ${place} is missing or altered`;
  }
  return null;
}

export function decodeRuns(text: string, fileName: string): FullRun[] {
  const refuse = (why: string): InputError => new InputError(`${fileName} ${why}. Nothing was imported.`);
  const foreign = 'is not a Weir export (make one with "weir export")';
  if (text.trim() === '') throw refuse('is empty');
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw refuse(text.slice(0, 200).includes(FORMAT) ? `is truncated or damaged: ${messageOf(error)}` : foreign);
  }

  const envelope = z.object({ format: z.literal(FORMAT), version: z.number().int().positive() }).safeParse(json);
  if (
    !envelope.success &&
    z.object({ results: z.array(z.object({ invalidity: z.string() })).min(1) }).safeParse(json).success
  )
    throw refuse('holds T4 results, which Weir writes but does not read: they lack the sources and the checks');
  if (!envelope.success) throw refuse(foreign);
  const { version } = envelope.data;
  if (version > VERSION)
    throw refuse(`is from a newer Weir (format ${version}; this one reads ${VERSION}): update Weir`);
  const file = fileSchema.safeParse(json);
  if (!file.success) {
    const [{ path, message }] = file.error.issues;
    throw refuse(`is damaged at ${z.core.toDotPath(path)}: ${message}`);
  }

  // The schema drops what it does not know, and a second import would never bring that back.
  if (!isDeepStrictEqual(file.data.runs, (json as { runs: unknown }).runs)) {
    throw refuse('has fields that this Weir does not know: update Weir');
  }

  const sources = new Map(Object.values(file.data.sources).map((source) => [sha256(source), source]));
  return file.data.runs.map((run) => {
    const inconsistency = inconsistencyOf(run, sources);
    if (inconsistency) throw refuse(`is damaged in run ${run.id}: ${inconsistency}`);
    const results = run.results.map((result) => ({
      ...result,
      evidence: { source: sources.get(result.sourceHash ?? '') ?? null, ...result.evidence },
    }));
    return { ...run, results };
  });
}
