// A few values of each output that nothing on the host checks, by which the workbench compares devices.
import { isReal, readerOf, type Reader } from '../arrays/numbers.ts';
import { hash32 } from '../arrays/random.ts';
import { DEFAULT_RTOL } from '../arrays/sizes.ts';
import type { Plan, UnprovenOutput } from '../plan/workload.ts';
import { sha256 } from '../system/hash.ts';
import { arraysKey } from './array-pool.ts';
import type { BoundCase } from './bound-case.ts';
import { shapesOf } from './case-facts.ts';
import type { OutputSample, OutputSamples } from './protocol.ts';
import { partsOf, type Part } from './unchecked-output.ts';

const SAMPLED = 256;
/** Far more than rounding or fast math change a value by. */
const LEAST_RTOL = 0.02;
/** Where everything cancels, what is left is so many default tolerances of the inputs at most. */
const CANCELLED = 10;

const READS_GROUP = /\b(get_(group_id|num_groups|(enqueued_)?local_\w+)|work_group_\w+|threadIdx|block(Idx|Dim))\b/;
const READS_SUB_GROUP = /sub_group/;
const HAS_ATOMICS = /\batom(ic|_)/;

function meanSize(read: Reader, length: number): number {
  let mean = 0;
  for (let at = 0; at < length; at++) {
    const size = Math.abs(Number(read(at)));
    if (size < Infinity) mean += size / length;
  }
  return mean;
}

function sampleOf({ name, type, data }: Part, output: UnprovenOutput, hasAtomics: boolean): OutputSample {
  const stored = readerOf(type, data);
  // The fourth lane of a 3-vector may hold anything.
  const read: Reader = output.isPadded ? (at) => stored(at + Math.floor(at / 3)) : stored;
  const length = output.isPadded ? (data.length / 4) * 3 : data.length;
  const values = Array.from({ length: Math.min(length, SAMPLED) }, (_, draw) =>
    Number(read(length <= SAMPLED ? draw : (hash32(draw, 1) >>> 0) % length)),
  );
  const usual = isReal(type) ? DEFAULT_RTOL[type] : 0;
  // An integer such as a pixel may be a rounded real. Small ones are flags or labels.
  const step = !isReal(type) && values.some((value) => Math.abs(value) >= 16) ? 1 : 0;
  // Each device may be off by the user's tolerance, in opposite directions.
  return {
    name,
    values: values.map((value) => (Number.isFinite(value) ? value : null)),
    rtol: Math.max(LEAST_RTOL, 2 * usual, 2 * output.rtol),
    atol: Math.max(step, CANCELLED * usual * output.inputSize, 2 * output.atol),
    ...((output.isUnordered || hasAtomics) && { meanSize: meanSize(read, length) }),
  };
}

/** Nothing where the device's own choice of groups may shape the outputs, as it does partial sums. */
export function sampleOutputs(plan: Plan, bound: BoundCase, source: string): OutputSamples | undefined {
  const [launches = [], readsGroup] = [shapesOf(plan), READS_GROUP.test(source)];
  if (!plan.unproven || READS_SUB_GROUP.test(source) || (readsGroup && launches.some(({ local }) => !local))) return;
  const sizes = launches.map(({ global, local }) => (readsGroup ? [global, local] : global));
  const shapes = Object.values(plan.arrays).map(({ shape }) => shape);
  const hasAtomics = HAS_ATOMICS.test(source);
  return {
    problem: sha256(JSON.stringify([arraysKey(plan.arrays), shapes, sizes])),
    outputs: plan
      .unproven()
      .flatMap((output) =>
        partsOf(output.name, bound.named(output.name)).map((part) => sampleOf(part, output, hasAtomics)),
      ),
  };
}
