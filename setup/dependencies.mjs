import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { withLock } from './lock.mjs';
import { say } from './messages.mjs';
import { npm } from './npm.mjs';
import { root } from './places.mjs';

/** @param {string} path */
function readLockedPackages(path) {
  /** @type {unknown} */
  const lock = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : { packages: {} };
  return /** @type {{ packages: Record<string, { version?: string, optional?: boolean }> }} */ (lock).packages;
}

/**
 * Compares the lock file with npm's own record, which it writes when an installation has ended.
 * @param {string} folder
 */
export function dependenciesAreCurrent(folder) {
  const installed = readLockedPackages(join(folder, 'node_modules', '.package-lock.json'));
  const wanted = Object.entries(readLockedPackages(join(folder, 'package-lock.json')));
  return (
    wanted.length > 0 &&
    wanted.every(
      ([path, { version, optional }]) =>
        path === '' || optional || (installed[path]?.version === version && existsSync(join(folder, path))),
    )
  );
}

/** @param {string} node */
export async function ensureDependencies(node) {
  if (dependenciesAreCurrent(root)) return;
  await withLock('packages', async () => {
    if (dependenciesAreCurrent(root)) return;
    say('Installing npm packages');
    // `ci` empties node_modules first, under the feet of a Weir that may be running.
    const command = existsSync(join(root, 'node_modules', '.package-lock.json')) ? ['install', '--no-save'] : ['ci'];
    // Every native part comes prebuilt, and Weir's own `prepare` would start this set-up again.
    await npm(node, root, [...command, '--include=dev', '--ignore-scripts']);
  });
}
