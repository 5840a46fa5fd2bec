// The files that belong with a kernel, in its folder.
import { lstatSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { parseDocument } from 'yaml';
import { unlessThrown } from '../../model/errors.ts';
import type { RecentFile } from '../../model/experiments/editor.ts';
import { isExperimentPath, type Edits } from '../../model/experiments/experiment.ts';
import { writeFileAtomically } from '../../system/atomic-write.ts';
import { sha256 } from '../../system/hash.ts';
import { readTextFile } from '../../system/read-text.ts';
import { readDraft } from './drafts.ts';

const MAX_EXPERIMENT_BYTES = 2 ** 20;
const MOST_READ = 200;

const stemOf = (path: string): string => path.replace(/(\.(cl|ocl|cu|br))?\.\w+$/i, '');
const exists = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

/** `STEM.yaml`, else `STEM-2.yaml` and so on. */
function firstThat(stem: string, ending: string, suits: (path: string) => boolean): string {
  let path = stem + ending;
  for (let count = 2; !suits(path); count++) path = `${stem}-${count}${ending}`;
  return path;
}

export function proposalPathOf(kernel: string): string {
  return firstThat(stemOf(kernel), '.yaml', (path) => !exists(path) && !readDraft(path));
}

/** One with a mistake elsewhere in it counts too. */
function runs(experiment: string, kernel: string): boolean {
  const text = readDraft(experiment)?.text ?? readTextFile(experiment, MAX_EXPERIMENT_BYTES);
  if (!text.includes('source')) return false;
  const { source } = parseDocument(text, { logLevel: 'silent' }).toJS() as { source: unknown };
  return [source].flat().some((name) => resolve(dirname(experiment), String(name).replaceAll('\\', '/')) === kernel);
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

/** The digest tells a copy that nobody has changed since. */
const headingOf = (experiment: string, text: string): string =>
  `// Kept as the reference of ${basename(experiment)}. Weir replaces this copy only while it is unchanged: ${sha256(text).slice(0, 12)}\n`;

/** Writes over this experiment's earlier copy, and over nothing else. Gives the path. */
export function writeReferenceCopy(experiment: string, text: string, ending: string, edits: Edits): string {
  const isCopy = (path: string): boolean => {
    const found = readTextFile(path).replaceAll('\r\n', '\n');
    const body = found.slice(found.indexOf('\n') + 1);
    return lstatSync(path).isFile() && found === headingOf(experiment, body) + body;
  };
  const suits = (path: string): boolean =>
    !(path in edits) && !readDraft(path) && (!exists(path) || unlessThrown(() => isCopy(path), false));
  const path = firstThat(`${stemOf(experiment)}-reference`, ending, suits);
  writeFileAtomically(path, headingOf(experiment, text) + text);
  return path;
}
