import { ensureElectron } from './electron.mjs';
import { root } from './places.mjs';
import { handOver } from './processes.mjs';

/**
 * Opens the app and gives its exit status.
 * @param {string} node The plain Node for device processes: inside Electron, a large buffer kills them.
 * @param {NodeJS.ProcessEnv} env
 * @param {string[]} args
 * @param {string} [cwd]
 */
export async function openWindow(node, env, args, cwd) {
  const electron = await ensureElectron(node);
  // Editors built on Electron leave ELECTRON_RUN_AS_NODE in their terminals, and then no window opens.
  const options = { cwd, env: { ...env, WEIR_NODE: node, ELECTRON_RUN_AS_NODE: undefined } };
  return handOver(electron.executablePath, [...electron.args, root, ...args], options);
}
