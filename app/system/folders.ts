import { accessSync, constants, mkdirSync, statSync } from 'node:fs';
import { InputError } from '../model/errors.ts';
import { describeFileError } from './file-errors.ts';

/** With those above it. Windows refuses to make a drive's root, although it is there. */
export function makeFolder(path: string): void {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) mkdirSync(path, { recursive: true });
}

export function ensureWritableFolder(folder: string): void {
  try {
    makeFolder(folder);
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw new InputError(`Cannot write in ${folder}: ${describeFileError(error)}.`);
  }
}
