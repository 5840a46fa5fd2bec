import { randomBytes } from 'node:crypto';
import { mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../model/errors.ts';
import { describeFileError } from './file-errors.ts';

/** Writes the whole file or leaves the old one as it was. Missing folders are made. */
export function writeFileAtomically(path: string, content: string | Uint8Array): void {
  let temporary: string | undefined;
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    // Renaming would replace a pipe or a device such as /dev/stdout instead of writing to it.
    if (existing && !existing.isFile()) return writeFileSync(path, content);
    const target = existing ? realpathSync(path) : path;
    mkdirSync(dirname(target), { recursive: true });
    temporary = join(dirname(target), `.weir-${randomBytes(6).toString('hex')}.tmp`);
    writeFileSync(temporary, content, { flush: true, mode: existing?.mode });
    renameSync(temporary, target);
  } catch (error) {
    if (temporary) rmSync(temporary, { force: true });
    throw new InputError(`Cannot write ${path}: ${describeFileError(error)}.`);
  }
}
