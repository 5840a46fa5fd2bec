import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseExactNpy } from '../../../app/arrays/files/npy.ts';
import type { Facts } from '../../../app/engine/protocol.ts';
import { DEFAULT_TIMEOUT_SECONDS } from '../../../app/model/results/run.ts';
import { DeviceProcess } from '../../../app/workbench/devices/device-process.ts';
import { Measurement } from '../../../app/workbench/schedule/measurement.ts';
import type { PlannedCase } from '../../../app/workbench/schedule/planning.ts';
import type { Outputs } from './distance.ts';
import { STARTS } from './starts.ts';
import { cachesIn, type Alteration } from './trial.ts';

export interface Observation {
  end: 'finished' | 'not built' | 'crashed' | 'hung';
  /** Of each start. Empty unless it finished. */
  outputs: Outputs;
  seconds: number;
}

const NONE: Outputs = new Map();

function outputsIn(folder: string): Outputs {
  const outputs: Outputs = new Map();
  for (const start of Object.keys(STARTS)) {
    for (const file of readdirSync(join(folder, start))) {
      const array = parseExactNpy(readFileSync(join(folder, start, file)), file);
      outputs.set(`${basename(file, '.npy')}, on ${start} memory`, array);
    }
  }
  return outputs;
}

/** Learns what a kernel writes, from processes that have no checker. */
export class Observer {
  private readonly scratch: string;
  /** By device and environment. A GPU's context is slow to make, so its processes are used again. */
  private readonly idle = new Map<string, DeviceProcess[]>();

  constructor(scratch: string) {
    this.scratch = scratch;
  }

  async observe(planned: PlannedCase, alteration: Alteration = {}): Promise<Observation> {
    const { source, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = alteration;
    const { target, workload, params } = planned;
    const folder = mkdtempSync(join(this.scratch, 'outputs-'));
    for (const start of Object.keys(STARTS)) mkdirSync(join(folder, start));
    const settings = { flushCache: false, roundSeconds: 0, clock: null, saveOutputsTo: folder };
    const request = new Measurement(planned, 0).nextRound(settings);
    if (!request) throw new Error('This case has no source.');

    const env = { ...target.runtime.env, ...workload.environment?.(params), ...cachesIn(this.scratch) };
    const key = JSON.stringify([target.device.id, env]);
    const child = this.idle.get(key)?.pop() ?? new DeviceProcess(env, 'bench-device.js');
    const facts: Facts = {};
    const reply = await child.ask(
      { type: 'simulate', ...request, source: source ?? request.source },
      { timeoutSeconds },
      { onFacts: (learnt) => void Object.assign(facts, learnt) },
    );
    const seconds = child.busySeconds;
    // On a CPU a stray write may have hit the process itself.
    if (target.device.kind === 'cpu') await child.stop();
    else this.idle.set(key, [...(this.idle.get(key) ?? []), child]);

    const outputs = reply.type === 'failure' ? NONE : outputsIn(folder);
    rmSync(folder, { recursive: true });
    if (reply.type !== 'failure') return { end: 'finished', outputs, seconds };
    if (facts.buildLog === undefined || reply.status === 'unsupported') return { end: 'not built', outputs, seconds };
    return { end: reply.status === 'timed-out' ? 'hung' : 'crashed', outputs, seconds };
  }

  async stop(): Promise<void> {
    await Promise.all([...this.idle.values()].flat().map((child) => child.stop()));
  }
}
