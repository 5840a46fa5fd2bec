import { formatValue, type Value } from './expression/index.ts';
import type { Files } from './files.ts';
import { listOf } from './format.ts';
import type { Names } from './formula.ts';
import { mistake } from './mistake.ts';
import type { SpecReader } from './reader.ts';
import type { Path } from './schema-issues.ts';
import type { Settings } from './settings.ts';
import { Assembler } from './source/assemble.ts';
import { PARAMETER_INFO_OPTION } from '../backends/backend.ts';

/** What the compiler is given for one case. */
export interface Build {
  source: string;
  options: string[];
  macros: Record<string, string>;
}

/** Drivers split their options at spaces, and each treats quotes in its own way. */
const SAFE_AS_FLAG = /^[^\s"'\\]+$/;

export class Builder {
  private readonly assembler: Assembler;
  private readonly options: string[] = [];
  private readonly settings: Settings;

  /** `path` is that of the `source` key. */
  constructor(reader: SpecReader, settings: Settings, files: Files, given: string | string[], path: Path) {
    const { include, options } = reader.document.spec;
    const folders = listOf(include);
    for (const option of listOf(options)
      .join(' ')
      .match(/-[ID]\s*(?:"[^"]*"|\S)+|\S+/g) ?? []) {
      if (option.startsWith('-I')) folders.push(option.slice(2).trim().replaceAll('"', ''));
      else this.options.push(option.replace(/^-D\s+/, '-D'));
    }
    const sources = listOf(given).map((name, at) => ({ path: reader.path(name), place: reader.place([...path, at]) }));
    if (sources.length === 0) throw mistake(reader.place(path), 'source is empty. Name a kernel file.');
    this.assembler = new Assembler(
      files,
      sources,
      folders.map((folder) => reader.path(folder)),
    );
    this.settings = settings;
  }

  texts(): string[] {
    return this.assembler.texts();
  }

  /** With `usedOnly`, defines that the source never mentions are left out, so that variants share the build. */
  buildFor(names: Names, { usedOnly = false } = {}): Build {
    const text = this.assembler.sourceFor(names);
    const defines = this.settings.all
      .filter(({ name, isDefine }) => isDefine && (!usedOnly || text.includes(name)))
      .map(({ name }) => [name, formatValue(names.scope.get(name) as Value, names.floats.has(name))]);
    const flags = defines.filter(([, value]) => SAFE_AS_FLAG.test(value)).map(([name, value]) => `-D${name}=${value}`);
    const lines = defines
      .filter(([, value]) => !SAFE_AS_FLAG.test(value))
      .map(([name, value]) => `#define ${name} ${value.trim().replaceAll('\n', ' ')}\n`);
    const fromOptions = this.options
      .filter((option) => option.startsWith('-D'))
      .map((option) => [...option.slice(2).split('='), '1'].slice(0, 2));
    return {
      source: lines.join('') + text,
      options: [...flags, ...this.options, PARAMETER_INFO_OPTION],
      macros: Object.fromEntries([...fromOptions, ...defines]) as Record<string, string>,
    };
  }
}
