import { attempt } from '../../c/tokens.ts';
import type { Names } from '../../expression/formula.ts';
import { formatValue, type Value } from '../../expression/index.ts';
import { unlessThrown } from '../../model/errors.ts';
import { Mistake, mistake } from '../../model/experiments/mistake.ts';
import { asList } from '../../model/lists.ts';
import type { Params } from '../../model/workloads/workload.ts';
import { languageOfBuild, languageOfFiles } from '../../plan/language.ts';
import { PARAMETER_INFO_OPTION } from '../../plan/resources.ts';
import type { Files } from '../file/files.ts';
import type { SourceNumbers } from '../file/numeric-names.ts';
import type { SpecReader } from '../file/reader.ts';
import type { Path } from '../file/schema-issues.ts';
import type { Settings } from '../file/settings.ts';
import { Assembler, type SourceFile } from '../source/assemble.ts';
import type { Override } from '../source/overrides.ts';
import { Reading } from '../source/reading.ts';

/** What the compiler is given for one case. */
export interface Build {
  source: string;
  options: string[];
  macros: Record<string, string>;
  overrides: Override[];
}

/** Drivers split their options at spaces, and each treats quotes in its own way. */
const SAFE_AS_FLAG = /^[^\s"'\\]+$/;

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

/** The name and the value of a `-D`. Quotes round a value with spaces are the shell's, and no part of it. */
function macroOf(option: string): string[] {
  const [, name, value = '1'] = /^([^=]*)(?:=(.*))?$/s.exec(option.slice(2).replace(/^(["'])(.*)\1$/s, '$2')) ?? [];
  return [name, value.replace(/^(["'])(.*\s.*)\1$/s, '$2')];
}

function definesOf(settings: Settings, names: Names): string[][] {
  return settings.all
    .filter(({ name, isDefine }) => isDefine && names.scope.has(name))
    .map(({ name }) => [name, formatValue(names.scope.get(name) as Value, names.floats.has(name))]);
}

function macrosOf(options: string[], defines: string[][]): Record<string, string> {
  const fromOptions = options.filter((option) => option.startsWith('-D')).map(macroOf);
  return Object.fromEntries([...fromOptions, ...defines]) as Record<string, string>;
}

export class Builder {
  readonly assembler: Assembler;
  private readonly inputs: ProgramInputs;
  private readonly settings: Settings;
  private read: { text: string; key: string; reading: Reading | null } | undefined;

  constructor({ settings, files, inputs }: { settings: Settings; files: Files; inputs: ProgramInputs }) {
    this.assembler = new Assembler(files, inputs.sources, inputs.folders);
    this.inputs = inputs;
    this.settings = settings;
  }

  optionsFor(names: Names): string[] {
    const { special } = languageOfBuild(this.inputs.options);
    const options = compilerOptions(this.inputs.writtenOptions(names));
    return special && !options.includes(special.option) ? [...options, special.option] : options;
  }

  macrosFor(params: Params): Record<string, string> {
    const names = this.settings.namesFor(params);
    return macrosOf(this.optionsFor(names), definesOf(this.settings, names));
  }

  /** The source as a typical compiler reads it. Null where it has a mistake, which is the compiler's to report. */
  readingFor(names: Names): Reading | null {
    // The names may be incomplete, where a value that the options use is itself computed from a macro.
    const options = unlessThrown(() => this.optionsFor(names), this.inputs.options, Mistake);
    const macros = macrosOf(options, definesOf(this.settings, names));
    const { text } = this.assembler.assemble(names, macros);
    const key = JSON.stringify(macros);
    if (this.read?.text !== text || this.read.key !== key)
      this.read = {
        text,
        key,
        reading: attempt(() => new Reading(text, macros, languageOfBuild(options).macros)),
      };
    return this.read.reading;
  }

  sourceNumbers(names: Names): SourceNumbers {
    const reading = this.readingFor(names);
    return (name) => reading?.numberOf(name);
  }

  /** With `usedOnly`, defines that the source never mentions are left out, so that variants share the build. */
  buildFor(params: Params, { usedOnly = false } = {}): Build {
    const names = this.settings.namesFor(params);
    const all = definesOf(this.settings, names);
    const options = this.optionsFor(names);
    const spaced = options.filter((option) => /\s/.test(option));
    const { text, overrides } = this.assembler.assemble(names, macrosOf(options, all));
    const defines = all.filter(([name]) => !usedOnly || text.includes(name));
    const flags = defines.filter(([, value]) => SAFE_AS_FLAG.test(value)).map(([name, value]) => `-D${name}=${value}`);
    const lines = [...defines.filter(([, value]) => !SAFE_AS_FLAG.test(value)), ...spaced.map(macroOf)].map(
      ([name, value]) => `#define ${name} ${value.trim().replaceAll('\n', ' ')}\n`,
    );
    return {
      source: lines.join('') + text,
      options: [...flags, ...options.filter((option) => !spaced.includes(option)), PARAMETER_INFO_OPTION],
      macros: macrosOf(options, defines),
      overrides,
    };
  }
}
