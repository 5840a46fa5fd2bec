import type { Session } from '../backends/backend.ts';
import type { Device } from '../model/device.ts';
import { bytesOf, ELEMENT_ARRAYS, product } from '../workloads/elements.ts';
import type { HostArrays, Recipe } from '../workloads/workload.ts';
import { requireRoom, type ArrayPool } from './array-pool.ts';
import { BoundCase } from './bound-case.ts';
import type { ProgramCache } from './program-cache.ts';
import type { Facts } from './protocol.ts';
import { outputsOf } from './save-outputs.ts';

/** Runs the program that a case is checked against. Variants follow each other, so the newest answer is kept. */
export class References {
  private last: { key: string; outputs: HostArrays } | null = null;
  private readonly session: Session;
  private readonly device: Device;
  private readonly programs: ProgramCache;
  private readonly pool: ArrayPool;

  constructor(session: Session, device: Device, programs: ProgramCache, pool: ArrayPool) {
    this.session = session;
    this.device = device;
    this.programs = programs;
    this.pool = pool;
  }

  outputsOf(recipe: Recipe | undefined, report: (facts: Facts) => void): HostArrays {
    const outputs: HostArrays = new Map();
    if (!recipe) return outputs;
    report({ activity: 'building its reference' });
    const { program } = this.programs.get(recipe.source, recipe.options);
    const plan = recipe.plan(program);
    const key = JSON.stringify([recipe.source, recipe.options, plan.arrays, plan.steps]);
    if (this.last?.key === key) return this.last.outputs;
    this.last = null;

    requireRoom(plan.arrays, this.device);
    const arrays = this.pool.provide(plan.arrays, { fresh: true });
    const bound = new BoundCase(this.session, program, arrays, () => report({ activity: 'running its reference' }));
    bound.run(plan.steps);
    bound.requireIntactGuards('The reference kernel');
    for (const output of outputsOf(arrays)) {
      const data = new ELEMENT_ARRAYS[output.type](product(output.shape));
      bound.scan(output.name, (chunk, first) => bytesOf(data).set(bytesOf(chunk), first * data.BYTES_PER_ELEMENT));
      outputs.set(output.name, { type: output.type, data });
    }
    this.last = { key, outputs };
    return outputs;
  }
}
