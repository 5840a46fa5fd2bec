// Decides whether dist/ is up to date, without loading any build tool.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** @typedef {'headless' | 'window'} Target */

const SHARED = ['app', 'kernels/capture', 'scripts', 'setup', 'package.json', 'package-lock.json', 'tsconfig.json'];

/** @type {Record<Target, string[]>} */
const SOURCES = { headless: SHARED, window: [...SHARED, 'renderer', 'assets'] };

/**
 * @param {string} folder
 * @param {string} path
 * @returns {string[]}
 */
function filesUnder(folder, path) {
  const stats = statSync(join(folder, path), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [path] : [];
  const names = readdirSync(join(folder, path)).filter((name) => name !== 'node_modules' && !name.startsWith('.'));
  return names.sort().flatMap((name) => filesUnder(folder, `${path}/${name}`));
}

/**
 * Contents rather than times, which change with every switch of branch.
 * @param {string} folder
 * @param {Target} target
 */
export function sourceDigest(folder, target) {
  const hash = createHash('sha256');
  for (const path of SOURCES[target].flatMap((source) => filesUnder(folder, source))) {
    hash.update(`\0${path}\0`).update(readFileSync(join(folder, path)));
  }
  return hash.digest('hex');
}

/**
 * Its first line is the sources' digest, and the others are the files made, relative to dist/.
 * @param {string} folder
 * @param {Target} target
 */
export const stampPath = (folder, target) => join(folder, 'dist', `.${target}-stamp`);

/**
 * @param {string} folder
 * @param {Target} target
 */
export function readStamp(folder, target) {
  const path = stampPath(folder, target);
  const [digest, ...outputs] = existsSync(path) ? readFileSync(path, 'utf8').split('\n') : [''];
  return { digest, outputs };
}

/**
 * @param {string} folder
 * @param {Target} target
 */
export function isFresh(folder, target) {
  const { digest, outputs } = readStamp(folder, target);
  return digest === sourceDigest(folder, target) && outputs.every((path) => existsSync(join(folder, 'dist', path)));
}
