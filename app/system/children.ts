import type { ChildProcess } from 'node:child_process';

const isWindows = process.platform === 'win32';

/**
 * Options that keep the terminal's Ctrl-C from a child, where it would look like a crash: a process group of its own,
 * or on Windows a hidden console of its own. A detached child there would outlive Weir.
 */
export const APART = { detached: !isWindows, windowsHide: true };

/** Kills a child that was started `APART`, with its group, so that a linker that a driver started goes too. */
export function killGroup(child: ChildProcess): void {
  try {
    // Windows has no groups, and soon gives an ended process's id to another. The child's handle names only the child.
    if (isWindows) child.kill('SIGKILL');
    else if (child.pid) process.kill(-child.pid, 'SIGKILL');
  } catch {
    // Nothing of it is left.
  }
}
