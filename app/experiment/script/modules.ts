// The script and the modules beside it that it imports. They are only read here, so that the run keeps their texts.
import { dirname, join } from 'node:path';
import type { Snapshot } from '../../plan/workload.ts';
import type { Files } from '../file/files.ts';

const IMPORT = /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^()]*\)|.*)/gm;

export const isScriptPath = (path: string): boolean => /\.py$/i.test(path);

export const withoutComments = (text: string): string => text.replace(/#.*/g, '');

/** Each module that the text may import, with the packages above it, as a path without an ending. */
function stemsIn(text: string, root: string, folder: string): string[] {
  return Array.from(withoutComments(text).matchAll(IMPORT)).flatMap(([, from = '', list]) => {
    const dots = /^\.*/.exec(from)?.[0].length ?? 0;
    const base = dots === 0 ? root : join(folder, '../'.repeat(dots - 1));
    return list.split(',').flatMap((item) => {
      const parts = `${from}.${/[\w.]+/.exec(item)?.[0] ?? ''}`.split('.').filter(Boolean);
      return parts.map((_, at) => join(base, ...parts.slice(0, at + 1)));
    });
  });
}

/** By path, the script first. */
export function readModules(script: string, files: Files): Map<string, string> {
  const texts = new Map([[script, files.text(script)]]);
  for (const [path, text] of texts) {
    for (const stem of stemsIn(text, dirname(script), dirname(path))) {
      const found = [join(stem, '__init__.py'), `${stem}.py`].find((each) => files.has(each));
      if (found && !texts.has(found)) texts.set(found, files.text(found));
    }
  }
  return texts;
}

/** They set the problem, as the experiment file does. */
export function scriptTextsOf({ texts }: Snapshot): string[] {
  return Object.keys(texts).flatMap((path) => (isScriptPath(path) ? texts[path] : []));
}
