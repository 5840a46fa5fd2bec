// Counts a program's memory traffic with Nsight Compute.
import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unlessThrown } from '../../model/errors.ts';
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

const HAS_GROUPS = process.platform !== 'win32';

function missing({ WEIR_NCU }: NodeJS.ProcessEnv): string {
  return WEIR_NCU
    ? `Nsight Compute is not at WEIR_NCU (${WEIR_NCU}), so set that to the ncu program or its folder.`
    : "Nsight Compute was not found, so install it, or set WEIR_NCU to its ncu, to see the hardware's counters.";
}

/** One `Traffic` for each launch that `command` makes inside `Session.profiled`, in order. */
export function count(
  command: string[],
  input: string,
  { timeoutSeconds }: { timeoutSeconds: number },
  env: NodeJS.ProcessEnv = process.env,
): Counted {
  const ncu = findNcu(env);
  if (!ncu) return { absent: missing(env) };
  const folder = temporaryFolder('ncu');
  try {
    const [logFile, outputFile] = ['log.csv', 'output.txt'].map((name) => join(folder.path, name));
    // ncu expands % in a file's name.
    const options = Object.entries({ ...OPTIONS, 'log-file': logFile.replaceAll('%', '%%') });
    const args = [...options.flatMap(([name, value]) => [`--${name}`, value]), '--csv', ...command];
    const settings = {
      input,
      // Numbers and messages are parsed.
      env: { ...env, LC_ALL: 'C' },
      timeout: Math.ceil(timeoutSeconds * 1000),
      killSignal: 'SIGKILL',
      detached: HAS_GROUPS,
    } as const;
    // A kernel may print more than a buffer holds.
    const output = openSync(outputFile, 'w');
    const { status, error, pid } = spawnSync(ncu, args, { ...settings, stdio: ['pipe', output, output] });
    closeSync(output);
    if (error && 'code' in error && error.code === 'ETIMEDOUT') {
      // ncu is a script that starts the profiler, which starts the command. All are in its group.
      if (HAS_GROUPS) unlessThrown(() => process.kill(-pid, 'SIGKILL'), false);
      return { absent: `Nsight Compute took over ${timeoutSeconds} s, so try a smaller case or fewer launches.` };
    }
    if (error && !pid)
      return { absent: `Nsight Compute (${ncu}) could not be started, so check that it is executable.` };
    // ncu refuses an option before it opens its log.
    return readLog(readFileSync(existsSync(logFile) ? logFile : outputFile, 'utf8'), status === 0);
  } finally {
    folder.remove();
  }
}
