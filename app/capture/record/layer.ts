// Finds the library that records a program, and compiles it where the one that came with Weir does not fit.
import { existsSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { compileLayer, layerName } from '../../../setup/capture-layer.mjs';
import { InputError } from '../../model/errors.ts';
import { ensureWritableFolder } from '../../system/folders.ts';
import { packageRoot, weirHome } from '../../system/paths.ts';

/** LD_PRELOAD is split at these, and has no quotes. */
const SEPARATOR = /[\s:]/;

function compiled(name: string): string {
  const folder = join(weirHome(), 'capture');
  const path = join(folder, name);
  if (existsSync(path)) return path;
  ensureWritableFolder(folder);
  const draft = `${path}.${process.pid}.tmp`;
  const failure = compileLayer(draft);
  if (failure)
    throw new InputError(
      `Capturing needs a small C library, which is not built for this machine. Install a C compiler, such as gcc: ${failure}.`,
    );
  renameSync(draft, path);
  return path;
}

/** A path that LD_PRELOAD can name. `scratch` is such a folder. */
export function findLayer(scratch: string): string {
  const name = layerName();
  const shipped = join(packageRoot, 'dist', name);
  const path = existsSync(shipped) ? shipped : compiled(name);
  if (!SEPARATOR.test(path)) return path;
  symlinkSync(path, join(scratch, name));
  return join(scratch, name);
}

/** A socket's path has at most 107 bytes. */
export const suitsLayer = (folder: string): boolean => !SEPARATOR.test(folder) && Buffer.byteLength(folder) < 70;
