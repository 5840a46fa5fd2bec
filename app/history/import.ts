import type { ImportOutcome } from '../model/results/history.ts';
import { MAX_NOTES_LENGTH, type FullRun, type RunHeader } from '../model/results/run.ts';
import type { Database } from './database.ts';
import { annotateRun, restoreRuns } from './edit.ts';
import type { RunRef } from './find.ts';
import { readHeader } from './read.ts';
import { insertResults, insertRun } from './write.ts';

/** What a label or notes become, and why that is not what the file has. */
type Merged = [text: string, whyNot?: string];

/** The request keeps the label that the run began with, which tells which side has changed it. */
function mergeLabel({ label, request }: RunHeader, theirs: string): Merged {
  if (label === theirs) return [label];
  if (!theirs) return [label, `keeps its label "${label}": the file has none`];
  if (!label || label === request.label) return [theirs];
  return [label, `keeps its label "${label}": the file's "${theirs}" may be the older one`];
}

function mergeNotes(ours: string, theirs: string): Merged {
  if (theirs.startsWith(ours)) return [theirs];
  const known = new Set(ours.split(/\r?\n/));
  const added = theirs
    .split(/\r?\n/)
    .filter((line) => !line.trim() || !known.has(line))
    .join('\n')
    .trim();
  if (!added || ours.startsWith(theirs)) return [ours, "keeps its notes: the file's add nothing to them"];
  const joined = `${ours}\n\n${added}`;
  if (joined.length <= MAX_NOTES_LENGTH) return [joined];
  return [ours, `keeps its notes: with the file's they would exceed ${MAX_NOTES_LENGTH} characters`];
}

function mergeInto(db: Database, { key, id }: RunRef, theirs: RunHeader, outcome: ImportOutcome): void {
  const ours = readHeader(db, key);
  const [label, whyNotLabel] = mergeLabel(ours, theirs.label);
  const [notes, whyNotNotes] = mergeNotes(ours.notes, theirs.notes);
  if (label !== ours.label || notes !== ours.notes) {
    annotateRun(db, key, { label, notes });
    (outcome.updated ??= []).push(id);
  }
  const whyNotResults =
    ours.finishedAt !== theirs.finishedAt &&
    'keeps its results: it was resumed, here or there, and the file has others';
  for (const why of [whyNotLabel, whyNotNotes, whyNotResults])
    if (why) (outcome.remarks ??= []).push(`Run ${id} ${why}.`);
}

/** Adds the runs that are missing, all or none, and merges the labels and notes of the rest. A deleted run comes back. */
export function importRuns(db: Database, runs: FullRun[]): ImportOutcome {
  return db.write(() => {
    const outcome: ImportOutcome = { added: [], alreadyPresent: [] };
    for (const { results, ...header } of runs) {
      const known = db.get<RunRef & { deletedAt: string | null }>(
        'SELECT key, id, deleted_at AS deletedAt FROM runs WHERE id = ?',
        header.id,
      );
      outcome[known?.deletedAt === null ? 'alreadyPresent' : 'added'].push(header.id);
      if (known) {
        restoreRuns(db, [known]);
        mergeInto(db, known, header, outcome);
      } else insertResults(db, insertRun(db, header, []), results);
    }
    return outcome;
  });
}
