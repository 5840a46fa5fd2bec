import { dirname, relative, resolve } from 'node:path';
import type { Place } from '../../model/experiment.ts';
import { lineMarker } from '../../workloads/line-map.ts';
import type { Files } from '../files.ts';
import type { Names } from '../formula.ts';
import { blaming, mistake } from '../mistake.ts';
import { withoutComments } from './comments.ts';
import { MAX_SOURCE_LINES, parseTemplate, renderTemplate, type SourceLine, type Template } from './template.ts';

export const MAX_INCLUDE_DEPTH = 32;

export interface SourceFile {
  path: string;
  /** Where it was named. */
  place: Place;
}

interface Assembly {
  names: Names;
  lines: SourceLine[];
  /** Macros that name a header, for `#include MACRO`. */
  headers: Map<string, string>;
  /** How many conditionals are open. */
  conditionals: number;
  /** False once the text depends on the case. */
  isFixed: boolean;
}

/** Makes one text of a program's files, with templates expanded and headers in place. */
export class Assembler {
  private readonly templates = new Map<string, Template>();
  private readonly files: Files;
  private readonly sources: SourceFile[];
  private readonly folders: string[];
  private fixed: string | undefined;

  constructor(files: Files, sources: SourceFile[], folders: string[]) {
    this.files = files;
    this.sources = sources;
    this.folders = [...new Set([...sources.map(({ path }) => dirname(path)), ...folders])];
  }

  /** The files as written. */
  texts(): string[] {
    return this.sources.map(({ path, place }) => blaming(place, () => this.files.text(path)));
  }

  sourceFor(names: Names): string {
    if (this.fixed !== undefined) return this.fixed;
    const assembly: Assembly = { names, lines: [], headers: new Map(), conditionals: 0, isFixed: true };
    for (const source of this.sources) this.append(source, [], assembly);
    const text = this.withMarkers(assembly.lines);
    if (assembly.isFixed) this.fixed = text;
    return text;
  }

  /** Relative, so that a source is the same text on every machine. */
  private nameOf(path: string): string {
    return relative(dirname(this.files.snapshot.file), path).replaceAll('\\', '/');
  }

  private linesOf({ path, place }: SourceFile, assembly: Assembly): SourceLine[] {
    if (/\.br$/i.test(path))
      throw mistake(place, 'Brook cannot be joined with another language. Give .br files alone, or none.');
    const text = blaming(place, () => this.files.text(path));
    if (!/\.mako$/i.test(path))
      return text
        .replace(/\n$/, '')
        .split('\n')
        .map((line, at) => ({ text: line, file: path, line: at + 1 }));
    assembly.isFixed = false;
    if (!this.templates.has(path)) this.templates.set(path, parseTemplate(path, text));
    return renderTemplate(this.templates.get(path) ?? [], assembly.names);
  }

  private append(source: SourceFile, parents: string[], assembly: Assembly): void {
    if (parents.length > MAX_INCLUDE_DEPTH)
      throw mistake(source.place, `Headers nest at most ${MAX_INCLUDE_DEPTH} deep.`);
    const lines = this.linesOf(source, assembly);
    if (assembly.lines.length + lines.length > MAX_SOURCE_LINES) {
      throw mistake(source.place, `A source has at most ${MAX_SOURCE_LINES} lines, headers included.`);
    }
    const code = withoutComments(lines.map(({ text }) => text).join('\n')).split('\n');
    const add = (line: SourceLine, text: string): void => void assembly.lines.push({ ...line, text });
    // The compiler sees one file, so `#pragma once` becomes a guard.
    const once = code.findIndex((text) => /^\s*#\s*pragma\s+once\b/.test(text));
    if (once >= 0) {
      const guard = `WEIR_ONCE_${Buffer.from(this.nameOf(source.path)).toString('hex')}`;
      add(lines[0], `#ifndef ${guard}`);
      add(lines[0], `#define ${guard}`);
    }
    lines.forEach((line, at) => {
      const [, directive = '', operand = ''] = /^\s*#\s*(\w+)(.*)$/.exec(code[at]) ?? [];
      if (directive.startsWith('if')) assembly.conditionals++;
      if (directive === 'endif') assembly.conditionals--;
      const header = directive === 'define' && /^\s*(\w+)\s+(".*")/.exec(operand);
      if (header) assembly.headers.set(header[1], header[2]);
      const isReplaced =
        at === once ||
        directive === 'line' ||
        (directive === 'include' && this.include(line, operand.trim(), [...parents, source.path], assembly));
      // What is left of the line may open a comment that goes on below.
      if (!isReplaced) add(line, line.text);
      else if (line.text.lastIndexOf('/*') > line.text.lastIndexOf('*/'))
        add(line, line.text.slice(line.text.lastIndexOf('/*')));
    });
    if (once >= 0) add(lines[lines.length - 1], '#endif');
  }

  /** False where the line is left to the compiler. */
  private include(line: SourceLine, operand: string, parents: string[], assembly: Assembly): boolean {
    const isMacro = /^\w+$/.test(operand);
    if (isMacro) assembly.isFixed = false;
    const setting = assembly.names.scope.get(operand);
    const quoted = isMacro ? (typeof setting === 'string' ? setting : (assembly.headers.get(operand) ?? '')) : operand;
    const name = /^["<](.+?)[">]/.exec(quoted)?.[1].replaceAll('\\', '/');
    const folders = [...new Set([dirname(line.file), ...this.folders])];
    const path = name && folders.map((folder) => resolve(folder, name)).find((candidate) => this.files.has(candidate));
    const place = { file: line.file, line: line.line, column: line.text.indexOf('#') + 1 };
    // A header inside itself is one that its guard would skip.
    if (path && !parents.includes(path)) this.append({ path, place }, parents, assembly);
    if (path) return true;
    if (quoted.startsWith('<')) return false;
    const message = `Cannot find the header ${quoted || operand} in ${folders.map((folder) => this.nameOf(folder) || '.').join(' or ')}. Add its folder under include.`;
    if (assembly.conditionals === 0) throw mistake(place, message);
    // Only the compiler knows whether this branch is taken.
    assembly.lines.push({ ...line, text: `#error ${message}` });
    return true;
  }

  private withMarkers(lines: SourceLine[]): string {
    const texts: string[] = [];
    let next = { file: '', line: 0 };
    for (const { text, file, line } of lines) {
      // A marker would end a macro that goes on over several lines.
      if ((file !== next.file || line !== next.line) && !texts.at(-1)?.endsWith('\\')) {
        texts.push(lineMarker({ file: this.nameOf(file), line }));
        next = { file, line };
      }
      texts.push(text);
      next.line++;
    }
    return `${texts.join('\n')}\n`;
  }
}
