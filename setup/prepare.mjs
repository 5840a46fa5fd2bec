// The first steps of every command: a Node, npm packages and a current build.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ensureDependencies } from './dependencies.mjs';
import { isFresh } from './freshness.mjs';
import { say, SetupError } from './messages.mjs';
import { ensureNode } from './node.mjs';
import { environmentFor } from './npm.mjs';
import { isCheckout, root } from './places.mjs';
import { attempt } from './processes.mjs';

/**
 * @param {string} node
 * @param {import('./freshness.mjs').Target[]} targets
 */
export async function ensureBuilt(node, targets) {
  const stale = isCheckout ? targets.filter((target) => !isFresh(root, target)) : [];
  if (stale.length === 0) return;
  say(`Building ${stale.map((target) => (target === 'window' ? 'the window' : 'the command line')).join(' and ')}`);
  const compiler = join(root, 'scripts', 'build', 'compile.mjs');
  const { status } = await attempt(node, [compiler, ...stale], { cwd: root, stdio: ['ignore', 2, 2] });
  if (status !== 0) throw new SetupError('The build failed.');
}

/** The processes between here and npm. Debian's `sh` stays in between, and passes no signal on. */
function linksToNpm() {
  try {
    const shellsParent = /^\d+ \((?:da)?sh\) \S (\d+)/.exec(readFileSync(`/proc/${process.ppid}/stat`, 'utf8'))?.[1];
    return `${process.ppid} ${shellsParent}`;
  } catch {
    return `${process.ppid}`;
  }
}

/** Killing npm would otherwise leave the command running. */
function endWithNpm() {
  const script = process.env.npm_lifecycle_script ?? '';
  if (process.platform === 'win32' || join(root, script.replace(/^node /, '')) !== process.argv[1]) return;
  const atStart = linksToNpm();
  const watch = setInterval(() => {
    if (linksToNpm() === atStart) return;
    clearInterval(watch);
    process.kill(process.pid, 'SIGTERM');
  }, 200).unref();
}

/**
 * Gives the Node to run Weir with, and its environment.
 * @param {import('./freshness.mjs').Target[]} targets
 */
export async function prepare(targets) {
  endWithNpm();
  const node = await ensureNode();
  if (isCheckout) await ensureDependencies(node);
  await ensureBuilt(node, targets);
  return { node, env: environmentFor(node) };
}

/** npm runs scripts in the checkout, but the user's relative paths start where they typed the command. */
export const userFolder = () => process.env.INIT_CWD ?? process.cwd();
