// Where Weir is and where its tools go. The CLI bundles this file, so it cannot count folders upwards.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/**
 * @param {string} folder
 * @returns {string}
 */
function findRoot(folder) {
  if (existsSync(join(folder, 'package.json'))) return folder;
  if (dirname(folder) === folder) throw new Error('Weir is incomplete: its package.json is missing.');
  return findRoot(dirname(folder));
}

export const root = findRoot(dirname(fileURLToPath(import.meta.url)));

/** An installed copy has `dist` and no sources. */
export const isCheckout = existsSync(join(root, 'app'));

function userCacheFolder() {
  const { LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  if (process.platform === 'win32') return join(LOCALAPPDATA ?? join(homedir(), 'AppData', 'Local'), 'Weir', 'Tools');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches', 'Weir');
  return join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'weir');
}

/** An installed package may be read-only, and an update replaces it, so its tools live elsewhere. */
export const toolsFolder = resolve(process.env.WEIR_TOOLS || (isCheckout ? join(root, '.tools') : userCacheFolder()));

/**
 * @typedef {object} Manifest
 * @property {string} name
 * @property {string} version
 * @property {string | Record<string, string>} [bin]
 * @property {Record<string, string>} [dependencies]
 * @property {Record<string, string>} [devDependencies]
 */

/** @param {string} folder */
export function readManifest(folder) {
  /** @type {unknown} */
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return /** @type {Manifest} */ (manifest);
}

/** @param {string} program */
export function findOnPath(program) {
  const file = process.platform === 'win32' ? `${program}.exe` : program;
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, file)).find((path) => existsSync(path));
}
