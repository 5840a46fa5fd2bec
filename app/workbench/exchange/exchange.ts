import * as z from 'zod';
import { InputError, messageOf } from '../../model/errors.ts';
import { formatBytes } from '../../model/format.ts';
import { hint } from '../../model/hint.ts';
import { evidenceSchema, resultSchema } from '../../model/results/result.ts';
import { fileHashesOf, runHeaderSchema, type FullRun } from '../../model/results/run.ts';
import { sha256 } from '../../system/hash.ts';
import { contradictionOf, inconsistencyOf, type StoredRun } from './checks.ts';
import { alterationOf, checksumsOf, checksumsSchema } from './checksums.ts';

const FORMAT = 'weir-runs';
const VERSION = 1;
export const MAX_EXCHANGE_BYTES = 256 * 2 ** 20;

const NO_CHECKSUMS =
  'The file has no checksums, as from an older Weir. Its times agree with its samples, but other edits would not show.';

const fileSchema = z.object({
  checksums: checksumsSchema.optional(),
  runs: z.array(
    runHeaderSchema.extend({
      results: z.array(resultSchema.extend({ evidence: evidenceSchema.omit({ source: true }) })),
    }),
  ),
  /** By SHA-256, since many cases share one. Experiments' files are among them. */
  sources: z.record(z.string(), z.string()),
});

/** A name that promises something else is a mistake, and may be that of the history itself. */
export function requireExportName(path: string): void {
  const extension = /\.(html|pdf|csv|md|sqlite(-wal|-shm)?)$/i.exec(path)?.[0];
  if (extension)
    throw new InputError(
      `An export is not a ${extension} file; name it like runs.weir.${hint(' "weir report" writes reports.')}`,
    );
}

export function encodeRuns(runs: FullRun[]): string {
  const sources: Record<string, string> = {};
  let bytes = 0;
  const stored = runs.map(({ ceilings, studies, texts, ...run }): StoredRun => {
    if (run.state === 'running') throw new InputError(`Run ${run.id} is still running. Export it when it has ended.`);
    if (run.state === 'submitted')
      throw new InputError(`Slurm still has run ${run.id}. Export it when it is collected.`);
    Object.assign(sources, texts);
    const results = run.results.map(({ evidence: { source, ...evidence }, ...result }) => {
      if (source !== null && result.sourceHash !== null) sources[result.sourceHash] = source;
      return { ...result, evidence };
    });
    bytes += Buffer.byteLength(JSON.stringify(results));
    requireImportable(bytes);
    return { ...run, results };
  });
  const file = { format: FORMAT, version: VERSION, runs: stored, sources, checksums: checksumsOf(stored) };
  const text = `${JSON.stringify(file)}\n`;
  requireImportable(Buffer.byteLength(text));
  return text;
}

function requireImportable(bytes: number): void {
  if (bytes <= MAX_EXCHANGE_BYTES) return;
  throw new InputError(
    `These runs take more than ${formatBytes(MAX_EXCHANGE_BYTES)}, the limit of one file. Export fewer.`,
  );
}

/** The path of the first key that parsing dropped. */
function droppedKey(raw: unknown, parsed: unknown): string[] | null {
  if (raw === parsed || typeof raw !== 'object' || raw === null) return null;
  for (const [key, value] of Object.entries(raw)) {
    const rest = Object.hasOwn(parsed as object, key)
      ? droppedKey(value, (parsed as Record<string, unknown>)[key])
      : [];
    if (rest) return [Array.isArray(raw) ? `[${key}]` : `.${key}`, ...rest];
  }
  return null;
}

export function decodeExport(text: string, fileName: string): { runs: FullRun[]; warning?: string } {
  const refuse = (why: string): InputError => new InputError(`${fileName} ${why}. Nothing was imported.`);
  const foreign = `is not a Weir export (make one with ${hint('"weir export"', 'Export Runs')})`;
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
  const unknown = droppedKey((json as { runs: unknown }).runs, file.data.runs);
  if (unknown) throw refuse(`has fields that this Weir does not know, such as runs${unknown.join('')}: update Weir`);

  const sources = new Map(Object.values(file.data.sources).map((source) => [sha256(source), source]));
  const runs = file.data.runs.map((run) => {
    const inconsistency = inconsistencyOf(run, sources);
    if (inconsistency) throw refuse(`is damaged in run ${run.id}: ${inconsistency}`);
    const results = run.results.map((result) => ({
      ...result,
      evidence: { source: sources.get(result.sourceHash ?? '') ?? null, ...result.evidence },
    }));
    const texts = fileHashesOf(run).map((hash): [string, string] => [hash, sources.get(hash) ?? '']);
    return { ...run, results, ...(texts.length > 0 && { texts: Object.fromEntries(texts) }) };
  });

  const { checksums } = file.data;
  const alteration = checksums ? alterationOf(file.data.runs, checksums) : contradictionOf(file.data.runs);
  if (alteration) throw refuse(`was altered after it was exported: ${alteration}`);
  return checksums ? { runs } : { runs, warning: NO_CHECKSUMS };
}
