import { execFileSync } from 'node:child_process';
import which from 'which';
import { isNewEnough } from '../../../setup/node.mjs';

let chosen: string | undefined;

function isRecentNode(path: string): boolean {
  try {
    const version = execFileSync(path, ['--version'], {
      encoding: 'utf8',
      timeout: 5000,
      stdio: 'pipe',
      windowsHide: true,
    });
    return isNewEnough(version);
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
