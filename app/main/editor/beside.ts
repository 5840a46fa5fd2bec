// The files that belong with a kernel, in its folder.
import { readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseDocument } from 'yaml';
import { unlessThrown } from '../../model/errors.ts';
import type { RecentFile } from '../../model/experiments/editor.ts';
import { isExperimentPath, type Edits } from '../../model/experiments/experiment.ts';
import { writeFileAtomically } from '../../system/atomic-write.ts';
import { readTextFile } from '../../system/read-text.ts';
import { pathIn } from '../../system/written-paths.ts';
import { readDraft } from './drafts.ts';
import { exists, freePath, stemOf } from './file-names.ts';

const MAX_EXPERIMENT_BYTES = 2 ** 20;
const MOST_READ = 200;

export function proposalPathOf(kernel: string): string {
  return freePath(stemOf(kernel), '.yaml', (path) => exists(path) || Boolean(readDraft(path)));
}

/** One with a mistake elsewhere in it counts too. */
function runs(experiment: string, kernel: string): boolean {
  const text = readDraft(experiment)?.text ?? readTextFile(experiment, MAX_EXPERIMENT_BYTES);
  if (!text.includes('source')) return false;
  const { source } = parseDocument(text, { logLevel: 'silent' }).toJS() as { source: unknown };
  return [source].flat().some((name) => pathIn(dirname(experiment), String(name)) === kernel);
}

/** Of the experiments that run a kernel: the one last opened, or else its namesake, or else the one last changed. */
export function experimentBeside(kernel: string, recent: RecentFile[]): string | undefined {
  if (isExperimentPath(kernel)) return undefined;
  const folder = dirname(kernel);
  const changed = (path: string): number => unlessThrown(() => statSync(path).mtimeMs, 0);
  const listed = unlessThrown(() => readdirSync(folder), [])
    .filter(isExperimentPath)
    .map((name) => join(folder, name))
    .map((path) => ({ path, isNamesake: stemOf(path) === stemOf(kernel), time: changed(path) }))
    .sort((a, b) => Number(b.isNamesake) - Number(a.isNamesake) || b.time - a.time);
  const opened = recent.filter(({ path }) => isExperimentPath(path) && dirname(path) === folder);
  return [...opened, ...listed.slice(0, MOST_READ)].find(({ path }) => unlessThrown(() => runs(path, kernel), false))
    ?.path;
}

const HEADING = '// Weir kept this copy as a reference.\n';

/** Writes over nothing, since another experiment or an undone edit may use an earlier copy. Gives the path. */
export function writeReferenceCopy(experiment: string, text: string, ending: string, edits: Edits): string {
  const copy = HEADING + text;
  const isSame = (path: string): boolean =>
    unlessThrown(() => readTextFile(path).replaceAll('\r\n', '\n') === copy, false);
  const isTaken = (path: string): boolean =>
    path in edits || Boolean(readDraft(path)) || (exists(path) && !isSame(path));
  const path = freePath(`${stemOf(experiment)}-reference`, ending, isTaken);
  if (!exists(path)) writeFileAtomically(path, copy);
  return path;
}
