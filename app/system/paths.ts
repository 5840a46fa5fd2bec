import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

function findPackageRoot(folder: string): string {
  if (existsSync(join(folder, 'package.json'))) return folder;
  if (dirname(folder) === folder) throw new Error('Weir is incomplete: its package.json is missing.');
  return findPackageRoot(dirname(folder));
}

/** The folder that holds `dist`, `kernels` and `migrations`, in a checkout and in every package. */
export const packageRoot: string = findPackageRoot(import.meta.dirname);

export const weirVersion: string = (
  JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8')) as { version: string }
).version;

/** The data folder that the app and the CLI share. */
export function weirHome(env: NodeJS.ProcessEnv = process.env): string {
  if (env.WEIR_HOME) return resolve(env.WEIR_HOME);
  if (process.platform === 'win32') return join(env.LOCALAPPDATA ?? join(homedir(), 'AppData', 'Local'), 'Weir');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'Weir');
  return join(env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'weir');
}
