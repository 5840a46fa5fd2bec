// The script and the modules beside it that it imports. They are only read here, so that the run keeps their texts.
import { dirname, join } from 'node:path';
import { sha256 } from '../../system/hash.ts';
import type { Files } from '../file/files.ts';

const IMPORT = /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^()]*\)|.*)/gm;

export const isScriptPath = (path: string): boolean => /\.py$/i.test(path);

const withoutComments = (text: string): string => text.replace(/#.*/g, '');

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

export interface Modules {
  /** By path, the script first. */
  texts: Map<string, string>;
  /** Equal where the texts are. */
  id: string;
  /** What the texts look up by name, as in `case["n"]`. */
  caseNames: string[];
  /** What they may return: any name that is quoted, or is a keyword as in `dict(n=3)`. */
  keys: string[];
}

export function readModules(script: string, files: Files): Modules {
  const texts = new Map([[script, files.text(script)]]);
  for (const [path, text] of texts) {
    for (const stem of stemsIn(text, dirname(script), dirname(path))) {
      const found = [join(stem, '__init__.py'), `${stem}.py`].find((each) => files.has(each));
      if (found && !texts.has(found)) texts.set(found, files.text(found));
    }
  }
  const code = withoutComments([...texts.values()].join('\n'));
  const namesIn = (pattern: RegExp): string[] => [...new Set(Array.from(code.matchAll(pattern), ([, name]) => name))];
  return {
    texts,
    id: sha256(JSON.stringify([...texts])),
    caseNames: namesIn(/(?:\[|\.get\() *["']([\w.]+)["']/g),
    keys: [...namesIn(/["'](\w+)["']/g), ...namesIn(/[(,]\s*(\w+) *=(?!=)/g)],
  };
}
