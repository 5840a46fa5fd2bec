import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { hasDisplay } from '../../../setup/display.mjs';
import { SetupError } from '../../../setup/messages.mjs';
import { openWindow } from '../../../setup/window.mjs';
import { InputError } from '../../model/errors.ts';
import { packageRoot } from '../../system/paths.ts';

export function addAppCommand(program: Command): void {
  program
    .command('app')
    .description('open the window')
    .argument('[switches...]', 'switches for Electron, after --')
    .action(async (switches: string[]) => {
      if (!existsSync(join(packageRoot, 'dist', 'main.js'))) {
        throw new InputError('This copy of Weir has no window. Use `weir export` to take its runs to one that has.');
      }
      if (!hasDisplay()) {
        throw new InputError('There is no display for the window. `weir starter` runs a first suite in the terminal.');
      }
      try {
        process.exitCode = await openWindow(process.execPath, process.env, switches);
      } catch (error) {
        throw error instanceof SetupError ? new InputError(error.message) : error;
      }
    });
}
