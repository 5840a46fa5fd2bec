import { readFileSync, statSync } from 'node:fs';
import { InputError } from '../model/errors.ts';
import { formatBytes } from '../model/format.ts';
import { copyOf } from './copies.ts';
import { describeFileError } from './file-errors.ts';

export function readFileUpTo(path: string, maxBytes: number): Buffer {
  let cause: string;
  try {
    const place = copyOf(path) ?? path;
    const stats = statSync(place);
    if (stats.isDirectory()) cause = 'it is a folder';
    else if (!stats.isFile()) cause = 'it is not a regular file';
    else if (stats.size > maxBytes)
      cause = `it has ${formatBytes(stats.size)}, and the limit is ${formatBytes(maxBytes)}`;
    else return readFileSync(place);
  } catch (error) {
    cause = describeFileError(error);
  }
  throw new InputError(`Cannot read ${path}: ${cause}.`);
}

/** UTF-8 or, as some Windows tools save it, UTF-16. A byte-order mark is dropped. */
export function readTextFile(path: string, maxBytes: number): string {
  const bytes = readFileUpTo(path, maxBytes);
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  try {
    // Streaming forgives a last character that was cut short, so that a truncated file is called that.
    return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: true });
  } catch {
    throw new InputError(`Cannot read ${path}: it is not UTF-8 or UTF-16 text.`);
  }
}
