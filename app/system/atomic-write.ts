import { randomBytes } from 'node:crypto';
import {
  accessSync,
  closeSync,
  constants,
  fsyncSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../model/errors.ts';
import { describeFileError } from './file-errors.ts';

/** The bytes, or a function that writes them piece by piece to a file descriptor. */
type Content = string | Uint8Array | ((file: number) => void);

function write(path: string, content: Content, { sync, mode }: { sync: boolean; mode?: number }): void {
  const file = openSync(path, 'w', mode);
  try {
    if (typeof content === 'function') content(file);
    else writeFileSync(file, content);
    if (sync) fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

export function ensureWritableFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw new InputError(`Cannot write in ${folder}: ${describeFileError(error)}.`);
  }
}

/** Writes the whole file or leaves the old one as it was. Missing folders are made. */
export function writeFileAtomically(path: string, content: Content): void {
  let temporary: string | undefined;
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    // Renaming would replace a pipe or a device such as /dev/stdout instead of writing to it.
    if (existing && !existing.isFile()) return write(path, content, { sync: false });
    const target = existing ? realpathSync(path) : path;
    mkdirSync(dirname(target), { recursive: true });
    temporary = join(dirname(target), `.weir-${randomBytes(6).toString('hex')}.tmp`);
    write(temporary, content, { sync: true, mode: existing?.mode });
    renameSync(temporary, target);
  } catch (error) {
    if (temporary) rmSync(temporary, { force: true });
    throw new InputError(`Cannot write ${path}: ${describeFileError(error)}.`);
  }
}
