import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { say, SetupError } from '../../setup/messages.mjs';
import { findOnPath } from '../../setup/places.mjs';
import { installSystemPackages } from '../../setup/system-packages.mjs';

/** The real programs that the slow tests capture. Where they cannot be installed, those tests skip. */
export async function tryCapturedPrograms() {
  const areThere = () =>
    ['cc', 'ffmpeg', 'clblast_tuner_xdot'].every(findOnPath) &&
    existsSync('/usr/include/CL/cl.h') &&
    spawnSync('/usr/bin/python3', ['-c', 'import pyopencl']).status === 0;
  if (process.platform !== 'linux' || areThere()) return;
  try {
    await installSystemPackages('capturedPrograms', 'The tests of "weir capture" lack some of their programs.');
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    say(`${error.message}\nGoing on without them.`);
  }
}
