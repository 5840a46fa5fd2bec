// Counts a case's traffic with the hardware's counters. A profiler must start the process that it watches, so a device
// process has it start another, which launches the case and ends.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Backend } from '../../backends/backend.ts';
import { addCounts } from '../../explain/observation.ts';
import { chooseLaunches } from '../../explain/sampling.ts';
import type { Explanation, Traffic } from '../../model/results/explanation.ts';
import { temporaryFolder } from '../../system/clean-up.ts';
import type { RoundRequest } from '../protocol.ts';
import { runOnce } from './launches.ts';
import type { UntimedCase } from './untimed-case.ts';

/** In place of a parent's id, it makes a device process read a `ProfiledRequest` from its standard input. */
export const PROFILED_FLAG = '--profiled';

export interface ProfiledRequest extends RoundRequest {
  /** Gets how many launches each profiled one stands for. */
  weightsFile: string;
}

/** The same launches as the model records. */
export function launchProfiled({ session, bound, plan }: UntimedCase, { weightsFile }: ProfiledRequest): void {
  const chosen = chooseLaunches(runOnce(bound, plan.steps).kernels);
  const weights: number[] = [];
  runOnce(bound, plan.steps, (_step, at, plain) => {
    const weight = chosen.get(at);
    if (weight === undefined) return plain.enqueue();
    weights.push(weight / (plan.repeats ?? 1));
    session.profiled?.(() => plain.enqueue());
  });
  writeFileSync(weightsFile, JSON.stringify(weights));
}

export function countTraffic(backend: Backend, request: RoundRequest): Explanation['counters'] {
  const folder = temporaryFolder('counters');
  try {
    const weightsFile = join(folder.path, 'weights.json');
    const command = [process.execPath, ...process.execArgv, process.argv[1], PROFILED_FLAG];
    const found = backend.count?.(command, JSON.stringify({ ...request, weightsFile }));
    if (!found || 'absent' in found) return found ?? null;
    const weights = JSON.parse(readFileSync(weightsFile, 'utf8')) as number[];
    if (weights.length !== found.launches.length)
      return {
        absent: `The profiler saw ${found.launches.length} of the ${weights.length} launches that it was shown.`,
      };
    const counted: Traffic = {
      readRequests: 0,
      readSectors: 0,
      writeRequests: 0,
      writeSectors: 0,
      localReadWavefronts: 0,
      localWriteWavefronts: 0,
    };
    found.launches.forEach((launch, at) => addCounts(counted, launch, weights[at]));
    return { counted };
  } finally {
    folder.remove();
  }
}
