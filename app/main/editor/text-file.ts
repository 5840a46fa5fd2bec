import { isUtf8 } from 'node:buffer';
import { accessSync, constants, existsSync } from 'node:fs';
import { diffArrays } from 'diff';
import { MAX_EDITED_BYTES } from '../../model/editor.ts';
import { InputError } from '../../model/errors.ts';
import { writeFileAtomically } from '../../system/atomic-write.ts';
import { describeFileError } from '../../system/file-errors.ts';
import { readFileUpTo } from '../../system/read-text.ts';

type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'latin1';

interface Stored {
  encoding: Encoding;
  /** Empty, or the byte order mark. */
  mark: string;
  /** With its own line ends. */
  body: string;
}

const LINE_END = /\r\n|\r|\n/g;
const MAX_DIFF_MS = 500;
const UTF16_MARKS: Record<string, Encoding> = { fffe: 'utf-16le', feff: 'utf-16be' };

function readStored(path: string): Stored {
  const bytes = readFileUpTo(path, MAX_EDITED_BYTES);
  // Latin-1 maps every byte to itself, so comments in an old code page come back as they were.
  const encoding = UTF16_MARKS[bytes.toString('hex', 0, 2)] ?? (isUtf8(bytes) ? 'utf-8' : 'latin1');
  const whole =
    encoding === 'latin1' ? bytes.toString(encoding) : new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  if (whole.includes('\0')) throw new InputError(`Cannot open ${path}: it is not text.`);
  const mark = whole.startsWith('\ufeff') ? '\ufeff' : '';
  return { encoding, mark, body: whole.slice(mark.length) };
}

function encode(text: string, encoding: Encoding): Buffer {
  if (encoding === 'utf-16be') return Buffer.from(text, 'utf16le').swap16();
  // What Latin-1 cannot hold would be lost, so such a file becomes UTF-8.
  return Buffer.from(text, encoding === 'latin1' && /[^\0-\xff]/.test(text) ? 'utf-8' : encoding);
}

/** Lines that were not edited keep their own ends, and the others take the file's commonest. */
function withLineEndsOf(body: string, text: string): string {
  const ends = body.match(LINE_END) ?? [];
  const kinds = [...Map.groupBy(ends, (end) => end)].sort(([, a], [, b]) => b.length - a.length);
  const usual = kinds.at(0)?.[0] ?? '\n';
  const lines = text.split('\n');
  const changes = kinds.length > 1 ? diffArrays(body.split(LINE_END), lines, { timeout: MAX_DIFF_MS }) : undefined;
  if (!changes) return lines.join(usual);
  const newEnds = changes.flatMap(({ added, removed, count }) => {
    const own = added ? [] : ends.splice(0, count);
    return removed ? [] : Array.from({ length: count }, (_, at) => own.at(at) ?? usual);
  });
  return lines.map((line, at) => (at < lines.length - 1 ? line + newEnds[at] : line)).join('');
}

/** A rename would replace a read-only file without a word. */
function requireWritable(path: string): void {
  try {
    accessSync(path, constants.W_OK);
  } catch (error) {
    throw new InputError(`Cannot write ${path}: ${describeFileError(error)}.`);
  }
}

/** As the editor holds it: no byte order mark, and `\n` ends each line. Null where there is no such file. */
export function readEditable(path: string): string | null {
  return existsSync(path) ? readStored(path).body.replace(LINE_END, '\n') : null;
}

/** Keeps the encoding, byte order mark and line ends of the file that it replaces. */
export function writeEditable(path: string, text: string): void {
  if (existsSync(path)) requireWritable(path);
  const { encoding, mark, body }: Stored = existsSync(path)
    ? readStored(path)
    : { encoding: 'utf-8', mark: '', body: '' };
  writeFileAtomically(path, encode(mark + withLineEndsOf(body, text), encoding));
}
