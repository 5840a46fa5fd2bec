import { createInterface } from 'node:readline';
import type { InstallProgress } from '../model/devices/runtimes.ts';
import { InputError } from '../model/errors.ts';
import { fetchIntelLicence } from '../workbench/runtimes/install.ts';
import { percentLine, showStatus, tell } from './output.ts';

/** A terminal gets one line that changes; a log gets a line for each stage and each fifth. */
export async function withInstallProgress<T>(
  work: (onProgress: (progress: InstallProgress) => void) => Promise<T>,
): Promise<T> {
  const { isTTY } = process.stderr;
  let last = '';
  try {
    return await work(({ text, fraction }) => {
      const step = isTTY ? 1 : 20;
      const line = percentLine(step * Math.floor((100 * fraction) / step), text);
      if (line !== last) (isTTY ? showStatus : tell)(line);
      last = line;
    });
  } finally {
    showStatus('');
  }
}

/** Empty where the input ends or the user presses Ctrl-C. */
function ask(question: string): Promise<string> {
  const lines = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  return new Promise<string>((resolve) => lines.on('close', () => resolve('')).question(question, resolve)).finally(
    () => lines.close(),
  );
}

/** Shows the licence, and gives the version that it covers once the user has agreed. */
export async function agreeToIntelLicence(wanted: string | undefined, hasFlag: boolean): Promise<string> {
  if (!hasFlag && !process.stdin.isTTY) {
    throw new InputError(
      "Intel's runtime is proprietary, and is installed only if you accept its licence. Run this in a terminal, or " +
        'read the licence with "weir runtimes licence intel" and add --accept-licence.',
    );
  }
  const { version, text } = await withInstallProgress((onProgress) => fetchIntelLicence(wanted, { onProgress }));
  tell(`${text}\n`);
  if (hasFlag) tell('You accepted this licence with --accept-licence.');
  else if (
    !/^y(es)?$/i.test((await ask(`Accept this licence and install Intel's runtime ${version}? [y/N] `)).trim())
  ) {
    throw new InputError('The licence was not accepted, so nothing was installed.');
  }
  return version;
}
