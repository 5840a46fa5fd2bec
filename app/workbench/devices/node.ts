import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

let chosen: string | undefined;

function isRecentNode(path: string): boolean {
  try {
    const version = execFileSync(path, ['--version'], {
      encoding: 'utf8',
      timeout: 5000,
      stdio: 'pipe',
      windowsHide: true,
    });
    const [major, minor] = version.slice(1).split('.').map(Number);
    return major > 22 || (major === 22 && minor >= 12);
  } catch {
    return false;
  }
}

/** What device processes run on. Electron dies on a large allocation, so plain Node comes first. */
export function deviceNode(): string {
  if (!process.versions.electron) return process.execPath;
  const name = process.platform === 'win32' ? 'node.exe' : 'node';
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => join(folder, name));
  const candidates = [process.env.WEIR_NODE ?? '', ...onPath];
  return (chosen ??= candidates.find((path) => existsSync(path) && isRecentNode(path)) ?? process.execPath);
}
