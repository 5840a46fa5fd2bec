// Two commands started together must not install the same thing over each other.
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { say, SetupError } from './messages.mjs';
import { toolsFolder } from './places.mjs';

/** Longer than any installation takes. */
const FOREIGN_MS = 30 * 60_000;

/** @param {unknown} error */
const codeOf = (error) => /** @type {NodeJS.ErrnoException} */ (error).code;

/** @param {string} lock */
function isAbandoned(lock) {
  try {
    const [pid, machine = hostname()] = readFileSync(lock, 'utf8').split(' ');
    const age = Date.now() - statSync(lock).mtimeMs;
    // The file is empty between its creation and its first write.
    if (!Number(pid)) return age > 5000;
    // On a cluster's shared folder, the holder may run where its pid cannot be asked about.
    if (machine !== hostname()) return age > FOREIGN_MS;
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}

/** @param {string} lock */
function take(lock) {
  try {
    // Windows refuses to make a drive's root, although it is there.
    if (!statSync(toolsFolder, { throwIfNoEntry: false })?.isDirectory()) mkdirSync(toolsFolder, { recursive: true });
    if (isAbandoned(lock)) rmSync(lock, { force: true });
    writeFileSync(lock, `${process.pid} ${hostname()}`, { flag: 'wx' });
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST' && statSync(toolsFolder).isDirectory()) {
      return false;
    }
    throw new SetupError(`Cannot write to ${toolsFolder} (${codeOf(error)}). Set WEIR_TOOLS to a folder of yours.`);
  }
}

/**
 * @template T
 * @param {string} name
 * @param {() => Promise<T>} work
 */
export async function withLock(name, work) {
  const lock = join(toolsFolder, `${name}.lock`);
  if (!take(lock)) {
    say(`Waiting for another Weir command, which holds ${lock}`);
    while (!take(lock)) await sleep(200);
  }
  try {
    return await work();
  } finally {
    rmSync(lock, { force: true });
  }
}

/**
 * The folder of a tool whose installation ran to its end.
 * @param {string} name
 */
export function installedTool(name) {
  const folder = join(toolsFolder, name);
  return existsSync(join(folder, '.complete')) ? folder : undefined;
}

/**
 * Installs in place and marks the end, because conda prefixes cannot be renamed.
 * @param {string} name
 * @param {(folder: string) => Promise<unknown>} install Given a folder that does not exist yet.
 */
export async function installTool(name, install) {
  const folder = join(toolsFolder, name);
  if (installedTool(name)) return folder;
  return withLock(name, async () => {
    if (installedTool(name)) return folder;
    rmSync(folder, { recursive: true, force: true });
    try {
      await install(folder);
    } catch (error) {
      rmSync(folder, { recursive: true, force: true });
      throw error;
    }
    writeFileSync(join(folder, '.complete'), '');
    return folder;
  });
}
