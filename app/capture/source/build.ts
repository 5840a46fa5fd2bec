// One build of a program, with the headers as they were at that moment: a program may rewrite or delete them later.
import { resolve } from 'node:path';
import { DISK, type TextSource } from '../../experiment/file/files.ts';
import { messageOf } from '../../model/errors.ts';
import { distinctBy } from '../../model/lists.ts';
import type { MessageOf } from '../messages.ts';
import { assemble, NOWHERE } from './assembly.ts';
import { parseOptions, type Options } from './options.ts';

export const MAIN = `${NOWHERE}/the program.cl`;

export interface Include {
  from: string;
  line: number;
  /** As the source spells it, with macros expanded. */
  name: string;
  path: string;
}

/** What one call of the compiler read. */
export interface Compilation {
  /** By path. The source itself is at `MAIN`. */
  texts: Record<string, string>;
  includes: Include[];
  macros: Options['macros'];
}

export interface Build {
  compilations: Compilation[];
  options: string[];
  refusal?: string;
}

const NO_SOURCE = {
  binary:
    'It was built from a binary, which has no source. If the program keeps a cache of kernels, empty it or turn it off.',
  il: 'It was built from SPIR-V, which has no OpenCL C source.',
  'built-in': 'It is built into the device, and has no source.',
};

const refused = (refusal: string): Build => ({ compilations: [], options: [], refusal });

export const LOST_BUILD = refused('The message about its build was lost.');

export function compiledBuild(
  { origin, options, folder, headers }: Omit<MessageOf<'compilation'>, 'is' | 'length'>,
  source: string,
): Build {
  if (origin !== 'source') return refused(NO_SOURCE[origin]);
  const { macros, folders, headers: forced, others } = parseOptions(options);
  const main = [...forced.map((name) => `#include "${name}"\n`), forced.length > 0 ? '#line 1\n' : '', source].join('');
  // Of input headers with one name, the first counts.
  const given = new Map([
    ...headers.toReversed().map(({ name, text }) => [resolve(NOWHERE, name), text] as const),
    [MAIN, main],
  ]);
  const texts: TextSource = {
    has: (path) => given.has(path) || DISK.has(path),
    read: (path) => given.get(path) ?? DISK.read(path),
  };
  // The program is waiting, and most sources include nothing.
  if (!main.includes('include'))
    return { compilations: [{ texts: { [MAIN]: main }, includes: [], macros }], options: others };
  try {
    const searched = ['.', ...folders].map((each) => resolve(folder, each));
    const assembled = assemble(texts, [MAIN], searched, macros);
    const includes = assembled.includes.map(({ directive: { place }, name, path }) => ({
      from: place.file,
      line: place.line,
      name,
      path,
    }));
    return { compilations: [{ texts: assembled.texts, includes, macros }], options: others };
  } catch (error) {
    return refused(`Its headers cannot be read. ${messageOf(error)}`);
  }
}

export function linkedBuild(inputs: Build[], options: string): Build {
  const lacking = inputs.find(({ refusal }) => refusal);
  if (lacking) return lacking;
  const all = [...inputs.flatMap((input) => input.options), ...parseOptions(options).others];
  // The linker's spelling of this option has one more "e" than the compiler's.
  const spelt = all.map((option) => option.replace('-signed-zeroes', '-signed-zeros'));
  return {
    compilations: distinctBy(
      inputs.flatMap(({ compilations }) => compilations),
      (each) => JSON.stringify(each),
    ),
    options: [...new Set(spelt)],
  };
}
