// Runs a program with the layer in it.
import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Capture, Tally } from '../../model/capture.ts';
import { InputError } from '../../model/errors.ts';
import { beforeExit, removeTemporary } from '../../system/clean-up.ts';
import { describeFileError } from '../../system/file-errors.ts';
import { createCounters, readCounters } from './counters.ts';
import { environmentWith } from './environment.ts';
import { findLayer, suitsLayer } from './layer.ts';
import type { Recording } from './recording.ts';
import { listen } from './server.ts';

export interface Invocation extends Pick<SpawnOptions, 'cwd' | 'stdio' | 'detached'> {
  /** The program and its arguments. No shell reads them. */
  command: string[];
  onStart?(child: ChildProcess): void;
}

async function run(invocation: Invocation, env: NodeJS.ProcessEnv): Promise<Capture['ending']> {
  const { command, cwd, stdio, detached } = invocation;
  let child: ChildProcess;
  try {
    child = spawn(command[0], command.slice(1), { cwd, stdio, detached, env });
    await once(child, 'spawn');
  } catch (error) {
    throw new InputError(`Cannot start ${command[0] || 'a program with no name'}: ${describeFileError(error)}.`);
  }
  invocation.onStart?.(child);
  const [status, signal] = (await once(child, 'exit')) as [number, NodeJS.Signals | null];
  return { status: signal ? 128 + constants.signals[signal] : status, signal };
}

export async function record(
  invocation: Invocation,
  recording: Recording,
): Promise<{ ending: Capture['ending']; tallyOf: (id: number) => Tally }> {
  // Only its owner can enter it, and so reach the socket.
  const folder = mkdtempSync(join(suitsLayer(tmpdir()) ? tmpdir() : '/tmp', 'weir-capture-'));
  const remove = beforeExit(() => removeTemporary(folder));
  const counters = join(folder, 'counters');
  try {
    const env = environmentWith(findLayer(folder), folder);
    createCounters(counters);
    const stop = await listen(
      join(folder, 'socket'),
      (message, body) => recording.receive(message, body),
      (cause) => recording.lose(cause),
    );
    const ending = await run(invocation, env).finally(stop);
    return { ending, tallyOf: readCounters(counters) };
  } finally {
    remove();
  }
}
