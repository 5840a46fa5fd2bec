// Counts a program's memory traffic with Nsight Compute.
import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '../../system/clean-up.ts';
import type { Counted } from '../backend.ts';
import { findNcu } from './locate.ts';
import { METRICS, readLog } from './nsight-log.ts';

const OPTIONS = {
  // The user's own settings could filter launches, or change the form of the output.
  'config-file': 'off',
  'target-processes': 'all',
  'profile-from-start': 'off',
  'clock-control': 'none',
  // Requests and sectors are counted ahead of the caches, so there is no need to empty them.
  'cache-control': 'none',
  metrics: Object.values(METRICS).join(),
  page: 'raw',
  'print-units': 'base',
};

function missing({ WEIR_NCU }: NodeJS.ProcessEnv): string {
  return WEIR_NCU
    ? `Nsight Compute is not at WEIR_NCU (${WEIR_NCU}), so set that to the ncu program or its folder.`
    : "Nsight Compute was not found, so install it, or set WEIR_NCU to its ncu, to see the hardware's counters.";
}

/** One `Traffic` for each launch that `command` makes inside `Session.profiled`, in order. */
export function count(command: string[], input: string, env: NodeJS.ProcessEnv = process.env): Counted {
  const ncu = findNcu(env);
  if (!ncu) return { absent: missing(env) };
  const folder = temporaryFolder('ncu');
  try {
    const [logFile, outputFile] = ['log.csv', 'output.txt'].map((name) => join(folder.path, name));
    // ncu expands % in a file's name.
    const options = Object.entries({ ...OPTIONS, 'log-file': logFile.replaceAll('%', '%%') });
    const args = [...options.flatMap(([name, value]) => [`--${name}`, value]), '--csv', ...command];
    // A kernel may print more than a buffer holds.
    const output = openSync(outputFile, 'w');
    // Numbers and messages are parsed. It stays in this process's group, so a timeout or a cancel ends it too.
    const { status, error, pid } = spawnSync(ncu, args, {
      input,
      env: { ...env, LC_ALL: 'C' },
      stdio: ['pipe', output, output],
    });
    closeSync(output);
    if (error && !pid)
      return { absent: `Nsight Compute (${ncu}) could not be started, so check that it is executable.` };
    // ncu refuses an option before it opens its log.
    return readLog(readFileSync(existsSync(logFile) ? logFile : outputFile, 'utf8'), status === 0);
  } finally {
    folder.remove();
  }
}
