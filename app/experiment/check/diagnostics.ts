import { dirname, resolve } from 'node:path';
import { spokenLines } from '../../c/build-log.ts';
import { originsOf } from '../../model/line-map.ts';
import type { Diagnostic } from '../../model/experiments/experiment.ts';
import { topOf } from '../../model/experiments/mistake.ts';

/** PoCL puts the severity before the place, the others after it. */
const LOG_LINE =
  /^(?:(?:fatal )?(error|warning|note): )?(.+?):(\d+):(\d+)(?: <Spelling=.*?:\d+>)?: (?:(?:fatal )?(error|warning|note): )?(.*)$/gm;

/** `file` is the experiment's, since a log names sources from there. */
export function diagnosticsOfLog(log: string, file: string): Diagnostic[] {
  return Array.from(
    spokenLines(log).join('\n').matchAll(LOG_LINE),
    ([, before, name, line, column, after, message]) => ({
      file: resolve(dirname(file), name),
      line: Number(line),
      column: Number(column),
      severity: (before ?? after ?? 'error') as Diagnostic['severity'],
      // PoCL renames the built-in functions.
      message: message.trim().replace(/'_cl_(?=\w+')/g, "'"),
    }),
  );
}

/** Oclgrind reports each work-item's fault in a paragraph. Those of one kind on one line become one. */
export function diagnosticsOfOclgrind(output: string, source: string, file: string): Diagnostic[] {
  const origins = originsOf(source);
  const found = new Map<string, { diagnostic: Diagnostic; count: number }>();
  for (const paragraph of output.split(/^(?=\S)/m).filter((text) => /^\tKernel: /m.test(text))) {
    const places = Array.from(paragraph.matchAll(/At line (\d+)(?: \(column (\d+)\))?/g)).flatMap(
      ([, line, column]) => {
        const origin = origins[Number(line)];
        return origin
          ? { file: resolve(dirname(file), origin.file), line: origin.line, column: Number(column) || 1 }
          : [];
      },
    );
    const [place = topOf(file), other] = places;
    const cause = paragraph
      .split('\n')[0]
      .replace(/ address 0x\w+/, '')
      .replace(/^(Invalid (read|write) of size \d+) at (\w+) memory/, '$1: out of bounds in $3 memory');
    const message = `${cause}${other && other.line !== place.line ? `, with line ${other.line}` : ''}`;
    const key = JSON.stringify([place.file, place.line, message]);
    const entry = found.get(key) ?? { diagnostic: { ...place, severity: 'error', message }, count: 0 };
    entry.count++;
    found.set(key, entry);
  }
  return [...found.values()].map(({ diagnostic, count }) => ({
    ...diagnostic,
    message: `${diagnostic.message}${count > 1 ? ` (${count} times)` : ''}.`,
  }));
}
