// Lays a program's files out in one folder, so that each #include finds what it found in the program.
import { basename, dirname, isAbsolute, join, relative } from 'node:path';
import { cached } from '../../model/lists.ts';
import { folded, freeName, isReserved } from '../../system/file-names.ts';
import { MAIN, type Compilation, type Include } from './build.ts';

export const HEADER_FOLDER = 'include';

const INCLUDE_LINE = /#\s*include\s*("[^"]*"|<[^>]*>|.*?(?=\s*(\/[/*]|$)))/;

/** Gives the texts by their paths in the folder. `sources` has a name for each compilation's own. */
export function placeFiles(compilations: Compilation[], sources: string[]): Map<string, string> {
  const files = new Map(compilations.map(({ texts }, at) => [sources[at], texts[MAIN]]));
  const places = new Map<string, string>();
  const isFile = (place: string): boolean => [...files.keys()].some((other) => folded(other) === folded(place));
  const isTaken = (place: string): boolean =>
    [...files.keys()].some((other) => folded(`${other}/`).startsWith(folded(`${place}/`)));

  const links = compilations.flatMap(({ texts, includes }, at) => {
    const keyOf = (path: string): string => `${path}\0${texts[path]}`;
    const placeOf = (path: string): string => (path === MAIN ? sources[at] : (places.get(keyOf(path)) ?? ''));
    const chosen = ({ from, name, path }: Include): string => {
      const isBeside = from !== MAIN && join(dirname(from), name) === path;
      const usual = join(isBeside ? dirname(placeOf(from)) : HEADER_FOLDER, name);
      const isInside =
        !isAbsolute(name) &&
        usual.startsWith(`${HEADER_FOLDER}/`) &&
        !isFile(dirname(usual)) &&
        !isReserved(dirname(usual));
      const place = freeName(isInside ? usual : join(HEADER_FOLDER, basename(name)), isTaken);
      files.set(place, texts[path]);
      return place;
    };
    return includes.map((include) => ({
      ...include,
      from: placeOf(include.from),
      path: cached(places, keyOf(include.path), () => chosen(include)),
    }));
  });

  for (const { from, line, name, path } of links) {
    const found = [dirname(from), '.', HEADER_FOLDER].map((folder) => join(folder, name)).find(isFile);
    if (found === path && !isAbsolute(name)) continue;
    const lines = (files.get(from) ?? '').split('\n');
    const direct = `#include "${relative(dirname(from), path)}"`;
    files.set(
      from,
      lines
        .with(
          line - 1,
          lines[line - 1].replace(INCLUDE_LINE, () => direct),
        )
        .join('\n'),
    );
  }
  return files;
}
