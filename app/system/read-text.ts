import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../model/errors.ts';
import { formatBytes } from '../model/format.ts';
import { copyOf } from './copies.ts';
import { decodeText } from './encoding.ts';
import { describeFileError } from './file-errors.ts';
import { packageRoot } from './paths.ts';

function usingFile<T>(path: string, maxBytes: number, use: (place: string) => T): T {
  let cause: string;
  try {
    const place = copyOf(path) ?? path;
    const stats = statSync(place);
    if (stats.isDirectory()) cause = 'it is a folder';
    else if (!stats.isFile()) cause = 'it is not a regular file';
    else if (stats.size > maxBytes)
      cause = `it has ${formatBytes(stats.size)}, and the limit is ${formatBytes(maxBytes)}`;
    else return use(place);
  } catch (error) {
    cause = describeFileError(error);
  }
  throw new InputError(`Cannot read ${path}: ${cause}.`);
}

export function readFileUpTo(path: string, maxBytes: number): Buffer {
  return usingFile(path, maxBytes, (place) => readFileSync(place));
}

/** Reads a large file in pieces. They share one buffer, so each is overwritten by the next. */
export function* readPieces(path: string, maxBytes: number, pieceBytes: number): Generator<Buffer, void> {
  const piece = Buffer.alloc(pieceBytes);
  const descriptor = usingFile(path, maxBytes, (place) => openSync(place, 'r'));
  try {
    for (let length; (length = readSync(descriptor, piece)) > 0;) yield piece.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
}

export function readTextFile(path: string, maxBytes = 16 * 2 ** 20): string {
  return decodeText(readFileUpTo(path, maxBytes));
}

/** One of Weir's own files, with `\n` for each line end, whichever way it was checked out. */
export function readOwnFile(...parts: string[]): string {
  return readTextFile(join(packageRoot, ...parts)).replaceAll('\r\n', '\n');
}
