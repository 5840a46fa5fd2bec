// What a plan tells of its case before anything runs.
import { dataBytes } from '../arrays/elements.ts';
import { cacheBound, type Device } from '../model/devices/device.ts';
import { sum } from '../model/lists.ts';
import type { Plan } from '../plan/workload.ts';
import { arraysKey } from './array-pool.ts';
import { launchShapes, stepsIn } from './commands.ts';
import type { Facts, RoundRequest } from './protocol.ts';

export const workingSetOf = ({ arrays }: Plan): number => sum(Object.values(arrays), dataBytes);

export function shapesOf({ steps, hasLoops }: Plan): Facts['launches'] {
  return launchShapes(stepsIn(steps), hasLoops);
}

export function factsOf(plan: Plan, device: Device, { flushCache }: RoundRequest): Facts {
  const types = Object.values(plan.arrays).map(({ type }) => type);
  return {
    precision: types.includes('double') ? 'fp64' : types.includes('float') ? 'fp32' : undefined,
    checkedAgainst: plan.checkedAgainst ?? 'reference',
    bytes: plan.bytes ?? null,
    flops: plan.flops ?? null,
    rates: plan.rates,
    notes: plan.notes ?? [],
    launches: shapesOf(plan),
    fitsInCache: !flushCache && !plan.ignoresCache && workingSetOf(plan) <= cacheBound(device),
    arraysKey: arraysKey(plan.arrays),
  };
}
