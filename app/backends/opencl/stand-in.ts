// Intel's CPU runtime finds its files by reading its own path from /proc/self/maps, up to the first space. It then lists
// a device that cannot be opened. Such a library is loaded from a stand-in: itself, among symbolic links to its neighbours.
import {
  copyFileSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { sha256 } from '../../system/hash.ts';

/** The library's real path and its stand-in's folder, where it needs one. */
function placesOf(library: string): { real: string; folder: string } | undefined {
  if (!isAbsolute(library) || !basename(library).startsWith('libintelocl.so') || !existsSync(library)) return undefined;
  const real = realpathSync(library);
  if (!/\s/.test(real)) return undefined;
  const temporary = /\s/.test(realpathSync(tmpdir())) ? '/tmp' : tmpdir();
  const key = sha256(`${process.getuid?.()} ${real} ${statSync(real).mtimeMs}`).slice(0, 16);
  return { real, folder: join(temporary, `weir-intel-${key}`) };
}

function linkNeighbours(path: string, into: string): void {
  for (const name of readdirSync(dirname(path))) {
    if (name !== basename(path) && !existsSync(join(into, name)))
      symlinkSync(join(dirname(path), name), join(into, name));
  }
}

function makeStandIn(real: string, folder: string): void {
  const draft = mkdtempSync(`${folder}-`);
  try {
    const inner = join(draft, 'runtime');
    mkdirSync(inner);
    linkNeighbours(dirname(real), draft);
    linkNeighbours(real, inner);
    try {
      linkSync(real, join(inner, basename(real)));
    } catch {
      copyFileSync(real, join(inner, basename(real)));
    }
    renameSync(draft, folder);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    // Another process may have been quicker.
    if (!existsSync(folder)) throw error;
  }
}

export function loadablePath(library: string): string {
  const places = placesOf(library);
  if (!places) return library;
  const { real, folder } = places;
  const path = join(folder, 'runtime', basename(real));
  // A cleaner of old temporary files may have taken a part.
  const isWhole = existsSync(path) && readdirSync(dirname(path)).length === readdirSync(dirname(real)).length;
  if (!isWhole) {
    if (existsSync(folder)) rmSync(folder, { recursive: true, force: true });
    makeStandIn(real, folder);
  }
  if (lstatSync(folder).uid !== process.getuid?.()) throw new Error(`${folder} belongs to another user.`);
  return path;
}

export function discardStandIn(library: string): void {
  const folder = placesOf(library)?.folder;
  if (folder) rmSync(folder, { recursive: true, force: true });
}
