// An experiment compiles its sources as one text. This keeps apart what separate compilations kept apart.
import type { Declaration } from '../../c/declarations.ts';
import { has, type Token } from '../../c/tokens.ts';
import type { Reading } from '../../experiment/source/reading.ts';
import { originsOf } from '../../model/line-map.ts';

export interface Linked {
  source: string;
  reading: Reading;
  /** One entry for each time that it is included. */
  headers: string[];
}

/** A statement of file scope that C does not allow twice. */
interface Definition {
  names: string[];
  spelling: string;
  /** A function or a constant, of which each compilation may have its own. */
  isStatic: boolean;
  file: string | undefined;
  first: Token;
  last: Token;
}

function namesOf({ name, type, members }: Declaration): string[] {
  const brace = type.findIndex(({ text }) => text === '{');
  const tag = brace > 1 && /^(struct|union|enum)$/.test(type[brace - 2].text) ? type[brace - 1] : undefined;
  const enumerators = has(type, /^enum$/) ? (members ?? []).map((member) => member.name) : [];
  return [name, tag, ...enumerators].flatMap((token) => token?.text ?? []);
}

function definitionsOf({ unit: { declarations, tokens }, text }: Reading): Definition[] {
  const origins = originsOf(text);
  const defining = declarations.filter(
    ({ scope, function: signature, type }) =>
      scope === '' && (signature ? signature.body !== null : !has(type, /^extern$/)),
  );
  return [...Map.groupBy(defining, ({ start }) => start)].map(([start, declarators]) => {
    const { end, function: signature, type } = declarators[declarators.length - 1];
    const own = tokens.slice(start, signature ? end : end + 1);
    return {
      names: declarators.flatMap(namesOf),
      spelling: own.map((token) => token.text).join(' '),
      isStatic: has(type, /^static$/),
      file: origins[own[0].place.line]?.file,
      first: own[0],
      last: own[own.length - 1],
    };
  });
}

/** Later ones first, so that the places of the others stay right. */
function without(text: string, repeats: Definition[], assembled: string): string {
  const origins = originsOf(assembled);
  const lines = text.split(/\r\n?|\n/);
  const offsetOf = ({ place }: Token): number =>
    lines
      .slice(0, (origins[place.line]?.line ?? 1) - 1)
      .reduce((total, line) => total + line.length + 1, place.column - 1);
  return repeats.toReversed().reduce((result, { first, last, names }) => {
    const [from, to] = [offsetOf(first), offsetOf(last) + last.text.length];
    // What a macro wrote has no such place.
    if (!result.slice(0, to).endsWith(last.text)) return result;
    return `${result.slice(0, from)}/* ${names[0]} is in an earlier file. */${result.slice(to)}`;
  }, lines.join('\n'));
}

/** Edits `files`: a repeated definition goes, another one of the same name is renamed, and macros end with their file. */
export function joinCompilations(parts: Linked[], files: Map<string, string>): void {
  const earlier: Definition[] = [];
  parts.forEach(({ source, reading }, at) => {
    const [renamed, repeats] = [new Set<string>(), [] as Definition[]];
    const own = definitionsOf(reading);
    for (const definition of own) {
      const { names, spelling, file, isStatic } = definition;
      const namesakes = earlier.filter((other) => other.names.some((name) => names.includes(name)));
      if (namesakes.length === 0 || (file !== source && namesakes.some((other) => other.file === file))) continue;
      const isRepeat = file === source && !isStatic && namesakes.some((other) => other.spelling === spelling);
      if (isRepeat) repeats.push(definition);
      else for (const name of names) renamed.add(name);
    }
    earlier.push(...own);
    const text = without(files.get(source) ?? '', repeats, reading.text);
    const macros =
      at < parts.length - 1 ? Array.from(text.matchAll(/^\s*#\s*define\s+(\w+)/gm), ([, name]) => name) : [];
    const before = [...renamed].map(
      (name) => `#define ${name} ${name}_${at + 1} // An earlier file has this name too.`,
    );
    const after = [...new Set([...renamed, ...macros])].map((name) => `#undef ${name}`);
    files.set(source, [...before, text, ...after].join('\n'));
  });

  for (const [header, uses] of Map.groupBy(
    parts.flatMap(({ headers }) => headers),
    String,
  )) {
    const isOnceEach = parts.every(({ headers }) => headers.filter((each) => each === header).length <= 1);
    const definesSomething = earlier.some(({ file }) => file === header);
    if (uses.length > 1 && isOnceEach && definesSomething) files.set(header, `${files.get(header)}\n#pragma once\n`);
  }
}
