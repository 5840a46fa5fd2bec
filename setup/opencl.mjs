// PoCL turns the CPU into an OpenCL device on a machine that has no other.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { condaInstall, POCL_LINKER, requireConda } from './conda.mjs';
import { installedTool, installTool } from './lock.mjs';
import { firstThatWorks, say, SetupError } from './messages.mjs';
import { root, toolsFolder } from './places.mjs';
import { step } from './processes.mjs';
import { installSystemPackages } from './system-packages.mjs';

const ADVICE = {
  linux: "Install your GPU's driver, or put micromamba on PATH so that PoCL can be installed without root.",
  win32:
    "Install your GPU's driver, which includes OpenCL. Windows Update offers it:\n  start ms-settings:windowsupdate",
  darwin: 'macOS includes OpenCL, except in some virtual machines. `weir devices` says why it did not load.',
};

/** @param {string} folder */
function registeredLibraries(folder) {
  try {
    const files = readdirSync(folder).filter((name) => name.endsWith('.icd'));
    return files.map((name) => readFileSync(join(folder, name), 'utf8').trim());
  } catch {
    return [];
  }
}

/**
 * Weir looks in its package's .tools by itself, and must be told of a PoCL anywhere else.
 * @param {NodeJS.ProcessEnv} env
 */
export function withOwnPocl(env) {
  const prefix = installedTool('pocl');
  if (!prefix || toolsFolder === join(root, '.tools')) return env;
  const libraries = [env.OCL_ICD_FILENAMES, ...registeredLibraries(join(prefix, 'etc', 'OpenCL', 'vendors'))];
  return { ...env, OCL_ICD_FILENAMES: libraries.filter(Boolean).join(delimiter) };
}

/**
 * Where each OpenCL runtime that gives a device is from. The question opens no history, which may be damaged.
 * @param {string} node
 * @param {NodeJS.ProcessEnv} env
 */
async function workingSources(node, env) {
  const options = { env: withOwnPocl(env), cwd: process.env.INIT_CWD, what: 'weir runtimes' };
  /** @type {unknown} */
  const answer = JSON.parse(await step(node, [join(root, 'dist', 'cli.js'), 'runtimes', 'list', '--json'], options));
  const runtimes = /** @type {{ api: string, source: string, devices: unknown[] }[]} */ (answer);
  return runtimes.filter(({ api, devices }) => api === 'opencl' && devices.length > 0).map(({ source }) => source);
}

async function fromConda() {
  const client = requireConda();
  say(`Installing PoCL from conda-forge in ${join(toolsFolder, 'pocl')}`);
  await installTool('pocl', (folder) => condaInstall(client, folder, ['pocl-cpu', POCL_LINKER]));
}

/**
 * Loading every driver takes a while, so a yes is remembered for as long as the same runtimes are registered.
 * @param {NodeJS.ProcessEnv} env
 */
function rememberedAnswer(env) {
  const path = join(toolsFolder, 'opencl-found');
  const vendors = registeredLibraries(env.OCL_ICD_VENDORS || '/etc/OpenCL/vendors');
  const runtimes = JSON.stringify([vendors, env.OCL_ICD_FILENAMES, installedTool('pocl')]);
  return { path, runtimes, found: existsSync(path) && readFileSync(path, 'utf8') === runtimes };
}

/**
 * @param {string} node
 * @param {NodeJS.ProcessEnv} env
 */
async function hasOpenClDevice(node, env) {
  const { path, runtimes, found } = rememberedAnswer(env);
  if (found) return true;
  const sources = await workingSources(node, env);
  // The user's own runtimes go with the data folder, so they are not remembered.
  if (!sources.includes('system')) return sources.length > 0;
  try {
    mkdirSync(toolsFolder, { recursive: true });
    writeFileSync(path, runtimes);
  } catch {
    // With a read-only tools folder, the question is simply asked each time.
  }
  return true;
}

/**
 * Gives the environment in which Weir has an OpenCL device.
 * @param {string} node
 * @param {NodeJS.ProcessEnv} env
 */
export async function ensureOpenCl(node, env) {
  if (await hasOpenClDevice(node, env)) return withOwnPocl(env);
  const advice = `There is no OpenCL device. ${ADVICE[/** @type {'linux'} */ (process.platform)] ?? ADVICE.linux}`;
  if (process.platform !== 'linux') throw new SetupError(advice);

  /** @param {() => Promise<void>} install */
  const checked = (install) => async () => {
    await install();
    if (!(await hasOpenClDevice(node, env))) throw new SetupError('PoCL is installed but gives no device.');
  };
  const fromSystem = () => installSystemPackages('pocl', 'PoCL is missing.');
  say('There is no OpenCL device. PoCL makes the CPU one.');
  // A system package would register itself in a folder that OCL_ICD_VENDORS hides.
  await firstThatWorks((env.OCL_ICD_VENDORS ? [fromConda] : [fromConda, fromSystem]).map(checked), advice);
  return withOwnPocl(env);
}

/**
 * For commands that can go on without: history, CUDA and other machines need no OpenCL here.
 * @param {string} node
 * @param {NodeJS.ProcessEnv} env
 */
export function tryOpenCl(node, env) {
  return ensureOpenCl(node, env).catch((/** @type {unknown} */ error) => {
    if (!(error instanceof SetupError)) throw error;
    say(error.message);
    return env;
  });
}
