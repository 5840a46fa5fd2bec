// Puts each message of a build where its reader would look for it, in the files as they are written.
import { dirname, resolve } from 'node:path';
import { errorsOf, spokenLines } from '../../c/build-log.ts';
import { tokenize } from '../../c/tokens.ts';
import type { Diagnostic, Edits, Place } from '../../model/experiments/experiment.ts';
import { topOf } from '../../model/experiments/mistake.ts';
import { numberedLines, type NumberedLine } from '../../model/line-map.ts';
import { distinctBy } from '../../model/lists.ts';
import { diagnosticsOfLog } from './diagnostics.ts';

export const MOST_DIAGNOSTICS = 100;

/** The name that a message is about, as in `undeclared identifier 'x'`. */
const SUBJECT = /(?:['"]|find symbol |option:? )(-?[\w-]+)/;

export interface LoggedBuild {
  log: string;
  /** As it was compiled, with its line markers. */
  source: string;
  /** Why it failed, for a log that does not say. */
  failure?: string;
}

export function eachOnce(diagnostics: Diagnostic[]): Diagnostic[] {
  return distinctBy(diagnostics, ({ file, line, message }) => [file, line, message].join()).slice(0, MOST_DIAGNOSTICS);
}

/** Where a column of an expanded line is in its template's line. Within what `${…}` gave, that is at the `$`. */
export function writtenColumn(compiled: string, written: string, column: number): number {
  // Plain text and expressions take turns. The first % of %% gives nothing, like an empty expression.
  const pieces = written.split(/(\$\{(?:"[^"]*"|'[^']*'|[^}"'])*\}|(?<=^\s*)%(?=%))/);
  let [from, to] = [0, 0];
  for (let at = 0; at < pieces.length; at += 2) {
    const [expression, plain, isLast] = [pieces[at - 1] ?? '', pieces[at], at === pieces.length - 1];
    const start = at === 0 ? 0 : isLast ? compiled.lastIndexOf(plain) : compiled.indexOf(plain, from);
    if (start < 0 || column <= start) return to + 1;
    to += expression.length;
    if (isLast || column <= start + plain.length) return to + column - start;
    [from, to] = [start + plain.length, to + plain.length];
  }
  return column;
}

function asWritten(diagnostic: Diagnostic, written: string, expansions: NumberedLine[]): Diagnostic {
  const { column, message } = diagnostic;
  // A template's loop makes several lines of one, which differ in length.
  const subject = SUBJECT.exec(message)?.[1] ?? '';
  const compiled = expansions.find(({ text }) => text.startsWith(subject, column - 1)) ?? expansions.at(0);
  if (!compiled || compiled.text === written) return diagnostic;
  return { ...diagnostic, column: writtenColumn(compiled.text, written, column) };
}

/** A linker gives no place, but names a function, and a refused option is in the experiment file. */
function placeOfSubject(message: string, file: string, texts: Edits): Place {
  const subject = SUBJECT.exec(message)?.[1];
  if (!subject) return topOf(file);
  if (subject.startsWith('-')) {
    const lines = texts[file].split('\n');
    const at = lines.findIndex((line) => line.includes(subject));
    return at < 0 ? topOf(file) : { file, line: at + 1, column: lines[at].indexOf(subject) + 1 };
  }
  // The experiment file comes last.
  const paths = Object.keys(texts).sort((a, b) => Number(a === file) - Number(b === file));
  const uses = paths.flatMap((path) => tokenize(texts[path], path));
  return uses.find(({ text }) => text === subject)?.place ?? topOf(file);
}

/** `file` is the experiment's, and `texts` has every file as it was written. A failed build always has an error. */
export function diagnosticsOfBuild({ log, source, failure }: LoggedBuild, file: string, texts: Edits): Diagnostic[] {
  const own = eachOnce(diagnosticsOfLog(log, file).filter((each) => each.file in texts));
  const lines = own.length > 0 ? numberedLines(source).filter((line) => line !== null) : [];
  const byName = Map.groupBy(lines, (line) => line.file ?? '');
  const compiled = new Map([...byName].map(([name, group]) => [resolve(dirname(file), name), group]));
  const placed = own.map((each) => {
    const written = texts[each.file].split('\n', each.line)[each.line - 1] ?? '';
    return asWritten(each, written, compiled.get(each.file)?.filter(({ line }) => line === each.line) ?? []);
  });
  if (failure === undefined || placed.some(({ severity }) => severity === 'error')) return placed;

  const [error] = errorsOf(log);
  const message = error ? error.text || error.line : spokenLines(log).join(' ').trim().slice(0, 300) || failure;
  return [{ ...placeOfSubject(message, file, texts), severity: 'error', message }, ...placed];
}
