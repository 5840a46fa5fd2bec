// Packages from conda-forge, which install without root.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { SetupError } from './messages.mjs';
import { findOnPath } from './places.mjs';
import { step } from './processes.mjs';

const CHANNEL = ['--override-channels', '-c', 'conda-forge'];

/** conda-forge's PoCL links each kernel with `ld`, but does not depend on one. It finds this one in its prefix. */
export const POCL_LINKER = `ld_impl_linux-${process.arch === 'arm64' ? 'aarch64' : '64'}`;

/** An activated shell has its client as a function, and names the program in a variable. */
export function findConda() {
  const named = [process.env.MAMBA_EXE, process.env.CONDA_EXE].filter((path) => path && existsSync(path));
  return [...['micromamba', 'mamba', 'conda'].map(findOnPath), ...named].find(Boolean);
}

export function requireConda() {
  const client = findConda();
  if (!client) throw new SetupError('Skipping conda-forge: none of micromamba, mamba and conda is on PATH.');
  return client;
}

/**
 * @param {string} client
 * @param {string} prefix
 * @param {string[]} specs
 * @param {import('./processes.mjs').StepOptions} [options]
 */
export async function condaInstall(client, prefix, specs, options) {
  await step(client, ['create', '-y', '-q', '-p', prefix, ...CHANNEL, ...specs], options);
}

/**
 * What `condaInstall` would fetch and link.
 * @param {string} client
 * @param {string} prefix
 * @param {string[]} specs
 * @param {import('./processes.mjs').StepOptions} [options]
 * @returns {Promise<unknown>}
 */
export async function condaPlan(client, prefix, specs, options) {
  const args = ['create', '-y', '-q', '--dry-run', '--json', '-p', prefix, ...CHANNEL, ...specs];
  const answer = await step(client, args, options);
  try {
    /** @type {unknown} */
    const plan = JSON.parse(answer);
    return plan;
  } catch {
    throw new SetupError(`${client} did not answer in JSON: ${answer.slice(0, 200)}`);
  }
}

/** @typedef {{ build: string, url: string, md5: string }} CondaPackage */

/**
 * Installs one build without its dependencies, which an explicit list does without asking the solver.
 * @param {string} client
 * @param {string} prefix
 * @param {{ name: string, version: string, build: string }} wanted
 */
export async function condaInstallAlone(client, prefix, { name, version, build }) {
  /** @type {unknown} */
  const answer = JSON.parse(await step(client, ['search', ...CHANNEL, '--json', `${name}=${version}`]));
  // mamba lists under `result`, conda under the package's name.
  const listing = /** @type {{ result?: { pkgs: CondaPackage[] } } & Record<string, CondaPackage[]>} */ (answer);
  const found = (listing.result?.pkgs ?? listing[name] ?? []).find((candidate) => candidate.build === build);
  if (!found) throw new SetupError(`conda-forge has no ${name} ${version} (${build}) for this system.`);
  const list = `${prefix}.txt`;
  writeFileSync(list, `@EXPLICIT\n${found.url}#${found.md5}\n`);
  try {
    await step(client, ['create', '-y', '-q', '-p', prefix, ...CHANNEL, '--file', list]);
  } finally {
    rmSync(list, { force: true });
  }
}
