// A program's files, folders of headers and options, as its experiment gives them.
import type { Names } from '../../expression/formula.ts';
import { mistake } from '../../model/experiments/mistake.ts';
import { asList } from '../../model/lists.ts';
import { languageOfFiles } from '../../plan/language.ts';
import type { SpecReader } from '../file/reader.ts';
import type { Path } from '../file/schema-issues.ts';
import type { SourceFile } from '../source/assemble.ts';

/** The files of a program and how to compile them. */
export interface Inputs {
  sources: SourceFile[];
  folders: string[];
  /** Those that are the same for every case. */
  options: string[];
}

export interface ProgramInputs extends Inputs {
  /** All options as one case has them, each entry still whole. */
  writtenOptions(names: Names): string[];
}

/** Split as a shell would, so that quotes keep a value with spaces together. */
function optionsIn(given: string | string[] | undefined): Pick<Inputs, 'folders' | 'options'> {
  const [folders, options] = [[] as string[], [] as string[]];
  for (const option of asList(given)
    .join(' ')
    .match(/-[ID]\s*(?:"[^"]*"|'[^']*'|\S)+|\S+/g) ?? []) {
    if (option.startsWith('-I'))
      folders.push(
        option
          .slice(2)
          .trim()
          .replaceAll('"', '')
          .replace(/^'(.*)'$/, '$1'),
      );
    else options.push(option.replace(/^-D\s+/, '-D'));
  }
  return { folders, options };
}

/** Those that go to the compiler, which the folders of headers do not. */
export const compilerOptions = (given?: string | string[]): string[] => optionsIn(given).options;

/** `path` is that of the `source` key. `ownOptions` replace the file's, but for its folders of headers. */
export function inputsOf(
  reader: SpecReader,
  given: string | string[],
  path: Path,
  ownOptions?: string | string[],
): ProgramInputs {
  const { spec } = reader.document;
  const fixed = (options?: string | string[]): string[] =>
    asList(options).map((option) => option.replace(/\S*\$\{[^}]*\}\S*/g, ''));
  const folders = [
    ...asList(spec.include),
    ...[ownOptions, spec.options].flatMap((each) => optionsIn(fixed(each)).folders),
  ];
  const sources = asList(given).map((name, at) => ({ path: reader.path(name), place: reader.place([...path, at]) }));
  if (sources.length === 0) throw mistake(reader.place(path), 'source is empty. Name a kernel file.');
  const { special } = languageOfFiles(sources.map(({ path }) => path));
  const written = asList(ownOptions ?? spec.options);
  const key = ownOptions ? ['reference', 'options'] : ['options'];
  return {
    sources,
    folders: folders.map((folder) => reader.path(folder)),
    options: [...compilerOptions(fixed(written)), ...asList(special?.option)],
    writtenOptions({ scope, floats }) {
      const options = written.map((option, at) => reader.text(option, [...key, at], scope, floats));
      if (optionsIn(options).folders.some((folder) => !folders.includes(folder)))
        throw mistake(reader.place(key), 'A folder of headers is the same for every case. Give it under include.');
      return options;
    },
  };
}
