// Launches a captured kernel once in a device process, outside the user's history.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { firstCase } from '../experiment/check/small-case.ts';
import { InputError, unlessThrown } from '../model/errors.ts';
import { axesOf } from '../model/workloads/axes.ts';
import { removeTemporary } from '../system/clean-up.ts';
import { loadExperiment } from '../workbench/experiments.ts';
import type { Workbench } from '../workbench/service.ts';
import { openWorkbench } from '../workbench/workbench.ts';

const TIMEOUT_SECONDS = 20;
const FAILED = { passed: false, output: null };

/** `text` stands for the file. `output` is the named array as a .npy file, if the launch came that far. */
export type Trial = (file: string, text: string, array: string) => Promise<{ passed: boolean; output: Buffer | null }>;

/** `scratch` is a folder for its own use. */
export class Trials {
  private workbench: Workbench | undefined;
  private closing: Promise<void> | undefined;
  private readonly scratch: string;
  /** Ends the launch under way, and fails all later ones. */
  readonly signal: AbortSignal | undefined;

  constructor(scratch: string, signal?: AbortSignal) {
    this.scratch = scratch;
    this.signal = signal;
    // `close` is called again at the end, and gives any error then.
    signal?.addEventListener('abort', () => void this.close().catch(() => undefined));
  }

  /** On the device of that name. Where Weir does not see it, on the first. */
  on(deviceName: string): Trial {
    return async (file, text, array) => {
      if (this.signal?.aborted) return FAILED;
      const workbench = (this.workbench ??= openWorkbench(join(this.scratch, 'home')));
      const [edits, folder] = [{ [file]: text }, join(this.scratch, 'outputs')];
      try {
        const devices = (await workbench.devices()).devices.filter(({ unsupported }) => !unsupported);
        const device = devices.find(({ name }) => name === deviceName.trim()) ?? devices.at(0);
        const sweeps = [{ workload: '', file, axes: axesOf(firstCase(loadExperiment(file, edits))) }];
        const request = { sweeps, devices: device ? [device.id] : [], timeoutSeconds: TIMEOUT_SECONDS };
        const { message } = await workbench.launchOnce(request, folder, { edits });
        return {
          passed: message === null,
          output: unlessThrown(() => readFileSync(join(folder, `${array}.npy`)), null),
        };
      } catch (error) {
        if (!(error instanceof InputError || this.signal?.aborted)) throw error;
        return FAILED;
      } finally {
        removeTemporary(folder);
      }
    };
  }

  async close(): Promise<void> {
    await (this.closing ??= this.workbench?.close());
  }
}
