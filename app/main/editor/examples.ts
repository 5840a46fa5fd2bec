import { cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse } from 'yaml';
import { unknownName } from '../../model/errors.ts';
import type { Example } from '../../model/experiments/editor.ts';
import { isExperimentPath } from '../../model/experiments/experiment.ts';
import { ensureWritableFolder } from '../../system/folders.ts';
import { namesIn } from '../../system/names-in.ts';
import { packageRoot, weirHome } from '../../system/paths.ts';
import { freePath, stemOf } from './file-names.ts';
import { NEW_FILE, readStored, textOf } from './text-file.ts';

const EXAMPLES = join(packageRoot, 'examples');

/** The file's `description`, or else the comment that opens it. */
function summaryOf(path: string): string {
  const text = textOf(readStored(path) ?? NEW_FILE);
  const { description } = parse(text) as { description?: string };
  const comment = /^(?:#.*\n)+/.exec(text.replace(/^# yaml-language-server.*\n/, ''))?.[0] ?? '';
  return description ?? comment.replace(/^#/gm, '').replace(/\s+/g, ' ').trim();
}

/** An example's id is `FOLDER/FILE`. */
export function listExamples(): Example[] {
  return namesIn(EXAMPLES).flatMap((folder) =>
    namesIn(join(EXAMPLES, folder))
      .filter(isExperimentPath)
      .sort((a, b) => a.length - b.length)
      .map((file) => ({
        id: `${folder}/${file}`,
        name: folder === 'brook' ? `${stemOf(file)}, in Brook` : stemOf(file),
        summary: summaryOf(join(EXAMPLES, folder, file)),
      })),
  );
}

/** Gives the path of the copy's experiment file. An earlier copy is left as it is. */
export function copyExample(id: string): string {
  const known = listExamples().map((example) => example.id);
  if (!known.includes(id)) throw unknownName('example', id, known);
  const [folder] = id.split('/');
  const copy = freePath(join(weirHome(), 'experiments', folder));
  ensureWritableFolder(copy);
  cpSync(join(EXAMPLES, folder), copy, { recursive: true });
  return join(copy, basename(id));
}
