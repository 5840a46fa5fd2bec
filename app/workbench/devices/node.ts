import { execFileSync } from 'node:child_process';
import { isNewEnough } from '../../../setup/node.mjs';
import { findPrograms } from '../../system/programs.ts';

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
  const candidates = [process.env.WEIR_NODE ?? [], findPrograms('node')].flat();
  return (chosen ??= candidates.find(isRecentNode) ?? process.execPath);
}
