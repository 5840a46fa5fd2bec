import { isNode, LineCounter, parseDocument } from 'yaml';
import * as z from 'zod';
import { InputError, messageOf } from '../../model/errors.ts';
import { Notes } from './notes.ts';
import { T1Error, t1Schema, type Path, type T1 } from './schema.ts';

export function looksLikeT1(text: string): boolean {
  return /(?<!\\)"(ConfigurationSpace|KernelSpecification)"\s*:/.test(text);
}

/** Uses the YAML parser, which reads JSON and keeps positions. A missing key gets its parent's line. */
function lineOf(text: string, path: Path): number {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, uniqueKeys: false });
  for (let length = path.length; length > 0; length--) {
    const node = document.getIn(path.slice(0, length), true);
    if (isNode(node) && node.range) return lineCounter.linePos(node.range[0]).line;
  }
  return 1;
}

function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const [cause] = messageOf(error).split(/ in JSON| at position|, (?:\.\.\.)?"/);
    // Some of these messages have no position.
    const position =
      /position (\d+)/.exec(messageOf(error))?.[1] ?? parseDocument(text, { schema: 'json' }).errors.at(0)?.pos[0];
    const line = position === undefined ? '' : `:${text.slice(0, Number(position)).split('\n').length}`;
    throw new InputError(`${file}${line}: This is not valid JSON: ${cause}.`);
  }
}

/** Gives the problem to `use`, and reports its mistakes and those that `use` finds by file, line and key. */
export function withT1<T>(text: string, file: string, use: (t1: T1, notes: Notes) => T): T {
  try {
    const given = parseJson(text, file);
    const parsed = t1Schema.safeParse(given, {
      error: ({ input }) => (input === undefined ? 'It is missing' : undefined),
    });
    if (!parsed.success) throw new T1Error(parsed.error.issues[0].path, `${parsed.error.issues[0].message}.`);
    const notes = new Notes();
    notes.leaveOutUnknown(given, parsed.data);
    return use(parsed.data, notes);
  } catch (error) {
    if (!(error instanceof T1Error)) throw error;
    const key = error.path.length > 0 ? `${z.core.toDotPath([...error.path])}: ` : '';
    throw new InputError(`${file}:${lineOf(text, error.path)}: ${key}${error.message}`);
  }
}
