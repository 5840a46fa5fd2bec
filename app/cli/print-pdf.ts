import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { withDisplay } from '../../scripts/setup/display.mjs';
import { ensureElectron } from '../../scripts/setup/electron.mjs';
import { SetupError } from '../../scripts/setup/messages.mjs';
import { attempt } from '../../scripts/setup/processes.mjs';
import { InputError } from '../model/errors.ts';
import { packageRoot } from '../system/paths.ts';

const PRINT_ENTRY = join(packageRoot, 'dist', 'print.js');
const TIMEOUT_MILLISECONDS = 180_000;

async function printFolder(folder: string): Promise<void> {
  if (!existsSync(PRINT_ENTRY)) throw new SetupError('This copy of Weir has no Electron, which prints them.');
  const { executablePath, args } = await ensureElectron();
  const command = (...switches: string[]): string[] => [executablePath, ...args, ...switches, PRINT_ENTRY, folder];
  const print = ([program, ...rest]: string[]): ReturnType<typeof attempt> =>
    attempt(program, rest, { env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined }, timeout: TIMEOUT_MILLISECONDS });

  // Headless mode needs no display, but Electron does not promise that it works.
  if (process.platform === 'linux' && (await print(command('--ozone-platform=headless'))).status === 0) return;
  const { status, stderr } = await print(await withDisplay(command()));
  if (status !== 0) throw new SetupError(`Electron ended with status ${status}: ${stderr.trim().split('\n').at(-1)}`);
}

/** Has Electron print the page, so that the CLI and the window make the same PDF. */
export async function printPdfWithElectron(html: string): Promise<Uint8Array> {
  const folder = await mkdtemp(join(tmpdir(), 'weir-print-'));
  try {
    await writeFile(join(folder, 'report.html'), html);
    await printFolder(folder);
    return await readFile(join(folder, 'report.pdf'));
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    throw new InputError(
      `Cannot make PDF reports here. ${error.message}\nWrite an .html report instead: a browser prints it to the same PDF.`,
    );
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
