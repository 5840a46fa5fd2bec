import { execFileSync } from 'node:child_process';
import which from 'which';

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
  const candidates = [process.env.WEIR_NODE ?? [], which.sync('node', { all: true, nothrow: true }) ?? []].flat();
  return (chosen ??= candidates.find(isRecentNode) ?? process.execPath);
}
