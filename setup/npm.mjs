import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { SetupError } from './messages.mjs';
import { findOnPath } from './places.mjs';
import { step } from './processes.mjs';

/**
 * The environment in which `node` and `#!/usr/bin/env node` mean the given Node.
 * @param {string} node
 * @returns {NodeJS.ProcessEnv}
 */
export function environmentFor(node) {
  // Windows spells it Path, and a second spelling would hide the first.
  const key = Object.keys(process.env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
  const first = findOnPath('node') === node ? [] : [dirname(node)];
  return { ...process.env, [key]: [...first, process.env[key]].filter(Boolean).join(delimiter), WEIR_NODE: node };
}

/**
 * npm as a program and its first arguments. On Windows `npm` is a batch file, which would need a shell.
 * @param {string} node
 */
function findNpm(node) {
  const besideNodes = [process.execPath, findOnPath('node') ?? node].map((path) =>
    join(dirname(path), 'node_modules', 'npm', 'bin', 'npm-cli.js'),
  );
  const script = [process.env.npm_execpath, ...besideNodes].find(
    (path) => path?.endsWith('npm-cli.js') && existsSync(path),
  );
  const program = findOnPath('npm');
  if (script) return [node, script];
  if (program) return [program];
  throw new SetupError('npm is not on PATH. It comes with Node.js.');
}

/**
 * @param {string} node
 * @param {string} folder
 * @param {string[]} args
 */
export function npm(node, folder, args) {
  const [program, ...first] = findNpm(node);
  // `npm run -s`, `npm install -g` and `npm pack --dry-run` hand their flags down through the environment.
  const flags = [
    '--loglevel=error',
    '--global=false',
    '--location=project',
    '--dry-run=false',
    '--no-audit',
    '--no-fund',
  ];
  const options = { cwd: folder, env: environmentFor(node), what: `npm ${args[0]}` };
  return step(program, [...first, ...args, '--prefix', folder, ...flags], options);
}

/**
 * Installs one package into a folder of its own.
 * @param {string} folder
 * @param {string} spec
 * @param {string[]} [flags]
 */
export async function npmInstallInto(folder, spec, flags = []) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "private": true }\n');
  await npm(process.execPath, folder, ['install', spec, '--ignore-scripts', ...flags]);
}
