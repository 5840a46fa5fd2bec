// nvcc takes seconds, and the editor, each run and each new device process want the same program.
import { readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { unlessThrown } from '../../model/errors.ts';
import { writeFileAtomically } from '../../system/atomic-write.ts';
import { sha256 } from '../../system/hash.ts';
import { namesIn } from '../../system/names-in.ts';
import { weirHome } from '../../system/paths.ts';
import type { Output } from './nvrtc.ts';

export interface Build extends Output {
  /** The files that it read besides the source. */
  headers: string[];
}

interface Entry {
  log: string;
  ptx: string;
  /** In base 64. */
  image: string;
  headers: string[];
  stamp: string;
}

const MAX_BYTES = 2 ** 28;

/** Changes when any of the files does. */
function stampOf(paths: string[]): string {
  const found = paths.map((path) => statSync(path, { throwIfNoEntry: false }));
  return sha256(JSON.stringify(found.map((file) => [file?.size, file?.mtimeMs])));
}

function load(path: string): Output | null {
  const { log, ptx, image, headers, stamp } = JSON.parse(readFileSync(path, 'utf8')) as Entry;
  if (stamp !== stampOf(headers)) return null;
  utimesSync(path, new Date(), new Date());
  return { log, code: { ptx, image: Buffer.from(image, 'base64') } };
}

function dropLeastRecent(folder: string): void {
  const files = namesIn(folder).map((name) => ({ path: join(folder, name), stats: statSync(join(folder, name)) }));
  let bytes = 0;
  for (const { path, stats } of files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs))
    if ((bytes += stats.size) > MAX_BYTES) rmSync(path, { force: true });
}

/** Only builds that succeed are kept. A cache that is damaged or cannot be written costs time, and nothing else. */
export function cachedBuild(key: string, build: () => Build): Output {
  const folder = join(weirHome(), 'cache', 'nvcc');
  const path = join(folder, sha256(key));
  const known = unlessThrown(() => load(path), null);
  if (known) return known;
  const { log, code, headers } = build();
  if (!code) return { log, code };
  const entry: Entry = { log, ptx: code.ptx, image: code.image.toString('base64'), headers, stamp: stampOf(headers) };
  unlessThrown(() => {
    writeFileAtomically(path, JSON.stringify(entry));
    dropLeastRecent(folder);
  }, undefined);
  return { log, code };
}
