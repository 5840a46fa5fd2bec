import { basename, join } from 'node:path';
import { say } from '../../setup/messages.mjs';
import { readManifest, root } from '../../setup/places.mjs';
import { attempt } from '../../setup/processes.mjs';

/**
 * A package's command as a script for Node, which needs no shell on Windows.
 * @param {string} name
 * @param {string} [command]
 */
export function toolScript(name, command = basename(name)) {
  const folder = join(root, 'node_modules', name);
  const { bin } = readManifest(folder);
  return join(folder, typeof bin === 'string' ? bin : (bin?.[command] ?? command));
}

/**
 * Runs every static check, so that one failure does not hide the next, and names those that failed.
 * @param {string} node
 * @param {NodeJS.ProcessEnv} env
 */
export async function runStaticChecks(node, env) {
  const checks = {
    ESLint: [toolScript('eslint'), '--max-warnings=0', '.'],
    Prettier: [toolScript('prettier'), '--check', '--cache', '--log-level=warn', '.'],
    layers: [toolScript('dependency-cruiser', 'depcruise'), 'app', 'bin', 'renderer', 'scripts', 'setup'],
    tsc: [toolScript('typescript', 'tsc')],
    'svelte-check': [toolScript('svelte-check'), '--workspace', 'renderer', '--fail-on-warnings', '--output', 'human'],
  };
  say(`Checking with ${Object.keys(checks).join(', ')}`);
  const waiting = Object.entries(checks);
  /** @type {string[]} */
  const failed = [];
  const work = async () => {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const [name, args] = next;
      const { status, stdout, stderr } = await attempt(node, args, { cwd: root, env });
      say(`${name} ${status === 0 ? 'passed' : `failed:\n${stdout}${stderr}`}`);
      if (status !== 0) failed.push(name);
    }
  };
  // ESLint takes about as long as the others together.
  await Promise.all([work(), work()]);
  return failed;
}
