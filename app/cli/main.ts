import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { CommanderError } from 'commander';
import { InputError } from '../model/errors.ts';
import { printable } from '../report/printable.ts';
import { createProgram } from './program.ts';
import { cleanUpOnSignals } from './signals.ts';

// A reader that leaves early, such as `head`, is no error and must not end a run.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return;
    process.exitCode = 1;
    if (stream === process.stdout) process.stderr.write(`weir: cannot write the output: ${error.message}\n`);
  });
}

cleanUpOnSignals();

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof InputError) process.stderr.write(`weir: ${printable(error.message)}\n`);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
}
// A signal that came during the last piece of work must still show in how the process ends.
await yieldToEvents();
