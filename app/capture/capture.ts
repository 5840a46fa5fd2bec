// Runs a program, and writes an experiment for each kernel that it launches.
import { existsSync, mkdtempSync, rmdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import type { Capture, CapturedKernel } from '../model/capture.ts';
import { describeUnknown, InputError, unlessThrown } from '../model/errors.ts';
import { formatCount } from '../model/format.ts';
import { beforeExit, removeTemporary } from '../system/clean-up.ts';
import { ensureWritableFolder } from '../system/folders.ts';
import { Contents } from './record/contents.ts';
import { BUILDS, MAX_KERNELS, TRANSFERS } from './record/counters.ts';
import { record, type Invocation } from './record/record.ts';
import { Recording, type Wishes } from './record/recording.ts';
import { Trials } from './trials.ts';
import { ExperimentWriter } from './write/experiments.ts';
import { CaptureFolder } from './write/folder.ts';

export interface CaptureRequest extends Invocation, Wishes {
  folder: string;
  /** What the experiments call the program. Left out: its file's name. */
  title?: string;
  /** Skips the trial launches, which may take long. The experiments are still written. */
  signal?: AbortSignal;
  /** Called once the program has ended, before each kernel is written. */
  onWriting?(done: number, total: number): void;
}

const NO_TIMES = 'The driver gave no true time for any launch, so the kernels are ranked by their launches.';

function warningsOf({ hasOverflowed, losses }: Recording, wanted: string[], found: CapturedKernel[]): string[] {
  const names = found.map(({ kernel }) => kernel);
  const unknown = wanted.filter((name) => found.length > 0 && !names.includes(name));
  return [
    ...[...losses].map((cause) => `A message from the program was lost, so a kernel may be missing. ${cause}`),
    ...unknown.map((name) => describeUnknown('kernel', name, names)),
    ...(found.length > 0 && found.every(({ seconds }) => seconds === 0) ? [NO_TIMES] : []),
    ...(hasOverflowed ? [`Only the first ${formatCount(MAX_KERNELS)} kernels were counted.`] : []),
  ];
}

/** The deepest first. */
const missingFolders = (path: string): string[] => (existsSync(path) ? [] : [path, ...missingFolders(dirname(path))]);

export function requireLinux(platform = process.platform): void {
  if (platform !== 'linux')
    throw new InputError('Capturing works only on Linux. What it writes there runs on any system.');
}

export async function capture(request: CaptureRequest): Promise<Capture> {
  requireLinux();
  const folder = new CaptureFolder(resolve(request.folder), request.maxBytes);
  const made = missingFolders(folder.path);
  ensureWritableFolder(folder.path);
  // On the disk that the user chose, since the temporary folder may be small.
  const scratch = mkdtempSync(join(folder.path, '.weir-capture-'));
  const removeScratch = beforeExit(() => removeTemporary(scratch));
  const [recording, trials] = [new Recording(request, new Contents(scratch)), new Trials(scratch, request.signal)];
  try {
    const { ending, tallyOf } = await record(request, recording);
    const origin = {
      program: request.title ?? basename(request.command[0]),
      launch: request.launch,
      hasLostMessages: recording.losses.size > 0,
    };
    const writer = new ExperimentWriter(folder, origin, trials);
    const launched = recording.kernels.filter(({ id }) => tallyOf(id).count > 0);
    const kernels: CapturedKernel[] = [];
    for (const kernel of launched) {
      request.onWriting?.(kernels.length, launched.length);
      await yieldToEvents();
      const { count: launches, seconds } = tallyOf(kernel.id);
      const { file, ...remarks } = await writer.write(kernel, launches);
      kernels.push({ kernel: kernel.name, file, launches, seconds, ...remarks });
      recording.release(kernel);
    }
    return {
      folder: folder.path,
      kernels: kernels.toSorted((a, b) => b.seconds - a.seconds || b.launches - a.launches),
      transfers: tallyOf(TRANSFERS),
      builds: tallyOf(BUILDS),
      bytes: folder.bytes,
      ending,
      warnings: warningsOf(recording, request.kernels, kernels),
    };
  } catch (error) {
    removeScratch();
    // Only an empty folder can be removed in this way.
    for (const path of made) unlessThrown(() => rmdirSync(path), undefined);
    throw error;
  } finally {
    await trials.close();
    removeScratch();
  }
}
