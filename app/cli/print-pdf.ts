import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { withDisplay } from '../../setup/display.mjs';
import { ensureElectron } from '../../setup/electron.mjs';
import { SetupError } from '../../setup/messages.mjs';
import { attempt } from '../../setup/processes.mjs';
import { InputError } from '../model/errors.ts';
import { temporaryFilesIn, temporaryFolder } from '../system/clean-up.ts';
import { packageRoot } from '../system/paths.ts';

const PRINT_ENTRY = join(packageRoot, 'dist', 'print.js');
const TIMEOUT_MILLISECONDS = 180_000;

async function printFolder(folder: string): Promise<void> {
  if (!existsSync(PRINT_ENTRY)) throw new SetupError('This copy of Weir has no Electron, which prints them.');
  const { executablePath, args } = await ensureElectron();
  const command = (...switches: string[]): string[] => [executablePath, ...args, ...switches, PRINT_ENTRY, folder];
  const env = { ...process.env, ...temporaryFilesIn(folder), ELECTRON_RUN_AS_NODE: undefined };
  const print = ([program, ...rest]: string[]): ReturnType<typeof attempt> =>
    attempt(program, rest, { env, timeout: TIMEOUT_MILLISECONDS });

  // Headless mode needs no display, but Electron does not promise that it works.
  if (process.platform === 'linux' && (await print(command('--ozone-platform=headless'))).status === 0) return;
  const { status, stderr } = await print(await withDisplay(command()));
  if (status !== 0) throw new SetupError(`Electron ended with status ${status}: ${stderr.trim().split('\n').at(-1)}`);
}

/** Has Electron print the page, so that the CLI and the window make the same PDF. */
export async function printPdfWithElectron(html: string): Promise<Uint8Array> {
  const { path: folder, remove } = temporaryFolder('print');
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
    remove();
  }
}
