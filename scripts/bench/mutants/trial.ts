import { join } from 'node:path';
import { DeviceProcess } from '../../../app/workbench/devices/device-process.ts';
import { Measurement } from '../../../app/workbench/schedule/measurement.ts';
import type { PlannedCase } from '../../../app/workbench/schedule/planning.ts';
import { measureInRounds } from '../../../app/workbench/schedule/rounds.ts';

export interface Alteration {
  /** In place of the case's own. */
  source?: string;
  timeoutSeconds?: number;
}

/** Mutants would push the user's own programs out of the drivers' caches. */
export function cachesIn(scratch: string): NodeJS.ProcessEnv {
  return { POCL_CACHE_DIR: join(scratch, 'pocl'), CUDA_CACHE_PATH: join(scratch, 'nvidia') };
}

/**
 * What `weir run --quick` does with one case. Each has a new device process: an earlier mutant's stray write must not
 * be what stops this one.
 */
export async function runTrial(
  planned: PlannedCase,
  scratch: string,
  { source, timeoutSeconds }: Alteration = {},
): Promise<Measurement> {
  const measurement = new Measurement(planned, 0);
  if (source !== undefined) measurement.evidence.source = source;
  await measureInRounds(
    [measurement],
    {
      request: { sweeps: [], devices: [], quick: true, timeoutSeconds },
      saving: null,
      launcher: { open: (env) => new DeviceProcess({ ...env, ...cachesIn(scratch) }), supplyInputs: null },
      signal: new AbortController().signal,
    },
    { measured: () => undefined },
  );
  return measurement;
}
