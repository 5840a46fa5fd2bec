import { constants, existsSync, readFileSync, realpathSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import * as z from 'zod';
import { InputError } from '../../model/errors.ts';
import { MAX_EDITED_BYTES, type Unencodable } from '../../model/experiments/editor.ts';
import { formatBytes } from '../../model/format.ts';
import { mayAccess } from '../../system/access.ts';
import { writeFileAtomically } from '../../system/atomic-write.ts';
import { encodeText, ENCODINGS, getBOMEncoding, TextDecoder, unmarkedEncoding } from '../../system/encoding.ts';
import { describeFileError } from '../../system/file-errors.ts';
import { readFileUpTo } from '../../system/read-text.ts';
import { LINE_END, withLineEndsOf } from './line-ends.ts';

/** All that it takes to write a file again, byte for byte. */
export const storedSchema = z.object({
  encoding: z.enum(ENCODINGS),
  /** Empty, or the byte order mark. */
  mark: z.string(),
  /** The text after the mark, with the file's own line ends. */
  body: z.string(),
  permissions: z.object({ mode: z.int(), uid: z.int(), gid: z.int() }).optional(),
});
export type Stored = z.infer<typeof storedSchema>;

export const NEW_FILE: Stored = { encoding: 'utf-8', mark: '', body: '' };
const ANY_WRITE_BIT = 0o222;

function bytesOf({ encoding, mark, body }: Stored): Buffer {
  return Buffer.concat([
    encodeText(mark, encoding === 'windows-1252' ? 'utf-8' : encoding),
    encodeText(body, encoding),
  ]);
}

/** Null where there is no such file. */
export function readStored(path: string): Stored | null {
  if (!existsSync(path)) return null;
  const bytes = readFileUpTo(path, MAX_EDITED_BYTES);
  const marked = getBOMEncoding(bytes);
  const mark = marked ? '\ufeff' : '';
  // An old editor may have added Latin-1 to a file that has UTF-8's mark.
  const encoding = !marked || marked === 'utf-8' ? unmarkedEncoding(bytes) : marked;
  const afterMark = bytes.subarray(marked ? encodeText(mark, marked).length : 0);
  const stored = { encoding, mark, body: new TextDecoder(encoding, { ignoreBOM: true }).decode(afterMark) };
  // Damaged text would not be saved as it was read.
  if (stored.body.includes('\0') || !bytesOf(stored).equals(bytes))
    throw new InputError(`Cannot open ${path}: it is not text, or is damaged.`);
  const { mode, uid, gid } = statSync(path);
  return { ...stored, permissions: { mode, uid, gid } };
}

/** As the editor holds it: no byte order mark, and `\n` ends each line. */
export const textOf = ({ body }: Stored): string => body.replace(LINE_END, '\n');

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;

export function firstUnencodable(text: string, { encoding }: Stored): Unencodable | undefined {
  for (const character of new Set(text)) {
    try {
      encodeText(character, encoding);
    } catch {
      return { character, line: lineAt(text, text.indexOf(character)) };
    }
  }
}

/** Never empties the file first, and puts the old bytes back if the new do not fit. */
function writeInPlace(path: string, bytes: Buffer): void {
  const put = (content: Buffer): void => {
    writeFileSync(path, content, { flag: 'r+', flush: true });
    truncateSync(path, content.length);
  };
  const before = readFileSync(path);
  try {
    put(bytes);
  } catch (error) {
    put(before);
    throw error;
  }
}

const mayWrite = (path: string): boolean => mayAccess(path, constants.W_OK);

function replace(path: string, bytes: Buffer): void {
  const { mode, nlink, uid } = statSync(path);
  // A rename would replace a read-only file without a word, and root may write any.
  if (!(mode & ANY_WRITE_BIT) || !mayWrite(path)) throw new InputError(`Cannot write ${path}: it is read-only.`);
  // A rename would also break the file's hard links, and change its owner.
  const mayRename = nlink === 1 && uid === (process.getuid?.() ?? uid) && mayWrite(dirname(realpathSync(path)));
  if (mayRename) return writeFileAtomically(path, bytes);
  try {
    writeInPlace(path, bytes);
  } catch (error) {
    throw new InputError(`Cannot write ${path}: ${describeFileError(error)}.`);
  }
}

/** Writes with the encoding, byte order mark, line ends and permissions of `model`. Check `firstUnencodable` first. */
export function writeLike(model: Stored, path: string, text: string): Stored {
  const body = withLineEndsOf(model.body, text);
  const bytes = bytesOf({ ...model, body });
  // The editor could not reopen a file with a NUL in it, or one over the size limit.
  if (text.includes('\0'))
    throw new InputError(`Cannot write ${path}: line ${lineAt(text, text.indexOf('\0'))} holds a NUL character.`);
  if (bytes.length > MAX_EDITED_BYTES)
    throw new InputError(`Cannot write ${path}: it would have more than ${formatBytes(MAX_EDITED_BYTES)}.`);
  if (existsSync(path)) replace(path, bytes);
  else writeFileAtomically(path, bytes, model.permissions);
  return { ...model, body };
}
