import { dirname, resolve } from 'node:path';
import { spokenLines } from '../../c/build-log.ts';
import type { Diagnostic } from '../../model/experiments/experiment.ts';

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
