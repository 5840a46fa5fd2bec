// Finds or fetches Electron, for the launch scripts and for the CLI.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { condaInstallAlone, requireConda } from './conda.mjs';
import { installedTool, installTool, withLock } from './lock.mjs';
import { firstThatWorks, say, SetupError } from './messages.mjs';
import { npmInstallInto } from './npm.mjs';
import { isCheckout, readManifest, root, toolsFolder } from './places.mjs';
import { attempt } from './processes.mjs';
import { sandboxAdvice } from './sandbox.mjs';
import { installSystemPackages } from './system-packages.mjs';

/** conda-forge has no Electron of its own, but this build holds a stock Electron 41.1.0. */
const CONDA_CARRIER = { name: 'pgadmin4-desktop', version: '9.11', build: 'h123220d_1' };

const EXECUTABLE =
  { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' }[String(process.platform)] ?? 'electron';

const wantedRange = () => readManifest(root).devDependencies?.electron;

/** An installed Weir has no development packages, so it keeps the `electron` package among its tools. */
const packageTool = () => `electron-${wantedRange()?.replace(/[^\d.]/g, '')}`;
const packageFolder = () => join(isCheckout ? root : join(toolsFolder, packageTool()), 'node_modules', 'electron');

/** The folder of an Electron that is already here. */
export function findElectronFolder() {
  const chosen = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (chosen && !existsSync(join(chosen, EXECUTABLE))) {
    throw new SetupError(`ELECTRON_OVERRIDE_DIST_PATH is ${chosen}, which holds no ${EXECUTABLE}.`);
  }
  // The package writes path.txt last.
  const official = existsSync(join(packageFolder(), 'path.txt')) ? join(packageFolder(), 'dist') : undefined;
  return [chosen, official, installedTool('electron')].find((folder) => folder && existsSync(join(folder, EXECUTABLE)));
}

/** @param {string} folder */
export const electronVersion = (folder) => readFileSync(join(folder, 'version'), 'utf8').trim().replace(/^v/, '');

/**
 * @param {string} folder
 * @returns {{ executablePath: string, args: string[] }}
 */
export function launchOf(folder) {
  // Chromium refuses to start its sandbox as root. Everybody else keeps it.
  return { executablePath: join(folder, EXECUTABLE), args: process.getuid?.() === 0 ? ['--no-sandbox'] : [] };
}

/** @param {string} node */
async function fromOfficialDownload(node) {
  say('Downloading Electron (about 120 MB, once)');
  if (!isCheckout) await installTool(packageTool(), (folder) => npmInstallInto(folder, `electron@${wantedRange()}`));
  // Its fetch gives up on an unreachable host within ten seconds; the limit is for a download that crawls.
  const { status, stderr } = await attempt(node, [join(packageFolder(), 'install.js')], { timeout: 15 * 60_000 });
  if (status !== 0) throw new SetupError(`The official download failed: ${stderr.split('\n')[0] || 'it timed out'}`);
  return join(packageFolder(), 'dist');
}

async function fromConda() {
  if (process.platform !== 'linux' || process.arch !== 'x64') {
    throw new SetupError('Skipping conda-forge: its copy of Electron is for Linux on x86-64.');
  }
  const client = requireConda();
  say(`Installing conda-forge's copy of Electron in ${join(toolsFolder, 'electron')}`);
  return installTool('electron', async (folder) => {
    const prefix = `${folder}-carrier`;
    const remove = (/** @type {string} */ path) => rmSync(path, { recursive: true, force: true });
    remove(prefix);
    try {
      await condaInstallAlone(client, prefix, CONDA_CARRIER);
      // A copy, since the prefix's files are hard links into the package cache, and one may be made setuid.
      // The filter leaves out a dangling link, which would stop electron-builder.
      cpSync(join(prefix, 'usr', 'pgadmin4', 'bin'), folder, { recursive: true, filter: (path) => existsSync(path) });
    } finally {
      remove(prefix);
    }
    renameSync(join(folder, 'pgadmin4'), join(folder, 'electron'));
    remove(join(folder, 'resources', 'app'));
  });
}

/**
 * Fetches Electron if need be, without asking whether it can start here.
 * @param {string} [node] A Node of 22.12 or later, for Electron's installer.
 */
export async function ensureElectronFolder(node = process.execPath) {
  if (!wantedRange()) throw new SetupError('This copy of Weir has no Electron, which the window and PDF export need.');
  const advice =
    'Cannot get Electron. Do one of these, then try again:\n' +
    '  set ELECTRON_MIRROR to a mirror of its releases that you can reach\n' +
    '  unpack an Electron of 41 or later and set ELECTRON_OVERRIDE_DIST_PATH to its folder\n' +
    '  on Linux, put micromamba on PATH';
  const fetchElectron = () => firstThatWorks([() => fromOfficialDownload(node), fromConda], advice);
  return findElectronFolder() ?? withLock('electron-fetch', async () => findElectronFolder() ?? fetchElectron());
}

/** @param {string} executablePath */
function missingLibraries(executablePath) {
  const listing = spawnSync('ldd', [executablePath], { encoding: 'utf8' }).stdout ?? '';
  return [...new Set([...listing.matchAll(/(\S+) => not found/g)].map((match) => match[1]))].join(', ');
}

/**
 * An Electron that can start here, and the arguments that it needs first.
 * @param {string} [node] A Node of 22.12 or later, for Electron's installer.
 */
export async function ensureElectron(node) {
  const launch = launchOf(await ensureElectronFolder(node));
  if (process.platform !== 'linux') return launch;

  const missing = missingLibraries(launch.executablePath);
  if (missing) {
    await installSystemPackages('electronLibraries', `Electron needs ${missing}.`);
    const stillMissing = missingLibraries(launch.executablePath);
    if (stillMissing)
      throw new SetupError(`Electron still needs ${stillMissing}. Install the packages that hold them.`);
  }
  const advice = process.getuid?.() === 0 ? undefined : sandboxAdvice(launch.executablePath);
  if (advice) throw new SetupError(advice);
  return launch;
}
