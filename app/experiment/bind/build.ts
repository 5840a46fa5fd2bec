import { attempt } from '../../c/tokens.ts';
import type { Names } from '../../expression/formula.ts';
import { formatValue, type Value } from '../../expression/index.ts';
import { mistake } from '../../model/experiments/mistake.ts';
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
  options: string[];
}

function optionsIn(given: string | string[] | undefined): Pick<Inputs, 'folders' | 'options'> {
  const [folders, options] = [[] as string[], [] as string[]];
  for (const option of asList(given)
    .join(' ')
    .match(/-[ID]\s*(?:"[^"]*"|\S)+|\S+/g) ?? []) {
    if (option.startsWith('-I')) folders.push(option.slice(2).trim().replaceAll('"', ''));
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
): Inputs {
  const { spec } = reader.document;
  const folders = [...asList(spec.include), ...optionsIn(ownOptions).folders, ...optionsIn(spec.options).folders];
  const options = compilerOptions(ownOptions ?? spec.options);
  const sources = asList(given).map((name, at) => ({ path: reader.path(name), place: reader.place([...path, at]) }));
  if (sources.length === 0) throw mistake(reader.place(path), 'source is empty. Name a kernel file.');
  const { special } = languageOfFiles(sources.map(({ path }) => path));
  if (special) options.push(special.option);
  return { sources, folders: folders.map((folder) => reader.path(folder)), options };
}

function definesOf(settings: Settings, names: Names): string[][] {
  return settings.all
    .filter(({ name, isDefine }) => isDefine && names.scope.has(name))
    .map(({ name }) => [name, formatValue(names.scope.get(name) as Value, names.floats.has(name))]);
}

function macrosOf(options: string[], defines: string[][]): Record<string, string> {
  const fromOptions = options
    .filter((option) => option.startsWith('-D'))
    .map((option) => [...option.slice(2).split('='), '1'].slice(0, 2));
  return Object.fromEntries([...fromOptions, ...defines]) as Record<string, string>;
}

export class Builder {
  readonly assembler: Assembler;
  private readonly options: string[];
  private readonly settings: Settings;
  private read: { text: string; key: string; reading: Reading | null } | undefined;

  constructor({ settings, files, inputs }: { settings: Settings; files: Files; inputs: Inputs }) {
    this.assembler = new Assembler(files, inputs.sources, inputs.folders);
    this.options = inputs.options;
    this.settings = settings;
  }

  macrosFor(params: Params): Record<string, string> {
    return macrosOf(this.options, definesOf(this.settings, this.settings.namesFor(params)));
  }

  /** The source as a typical compiler reads it. Null where it has a mistake, which is the compiler's to report. */
  readingFor(names: Names): Reading | null {
    const macros = macrosOf(this.options, definesOf(this.settings, names));
    const { text } = this.assembler.assemble(names, macros);
    const key = JSON.stringify(macros);
    if (this.read?.text !== text || this.read.key !== key)
      this.read = {
        text,
        key,
        reading: attempt(() => new Reading(text, macros, languageOfBuild(this.options).macros)),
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
    const { text, overrides } = this.assembler.assemble(names, macrosOf(this.options, all));
    const defines = all.filter(([name]) => !usedOnly || text.includes(name));
    const flags = defines.filter(([, value]) => SAFE_AS_FLAG.test(value)).map(([name, value]) => `-D${name}=${value}`);
    const lines = defines
      .filter(([, value]) => !SAFE_AS_FLAG.test(value))
      .map(([name, value]) => `#define ${name} ${value.trim().replaceAll('\n', ' ')}\n`);
    return {
      source: lines.join('') + text,
      options: [...flags, ...this.options, PARAMETER_INFO_OPTION],
      macros: macrosOf(this.options, defines),
      overrides,
    };
  }
}
