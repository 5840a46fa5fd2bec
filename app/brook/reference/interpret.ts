// Runs calls on the host. It shares the checked tree with the emitter, and nothing else.
import type { ElementArray } from '../../arrays/elements.ts';
import { cached } from '../../model/lists.ts';
import type { Call, Stream } from '../program.ts';
import { isSparse, isWritten, voutsOf, type Variable } from '../tree.ts';
import { Contents } from './contents.ts';
import { compileCall } from './launch.ts';
import { TooLarge } from './machine.ts';
import { map } from './map.ts';
import { reduce } from './reduce.ts';

/**
 * In steps, of which the host takes about a hundred million a second. A launch whose outputs no other uses stops
 * after `sample`, and leaves the rest of its elements out.
 */
const BUDGET = { sample: 4e8, total: 3e9 };

/** What each stream holds after the calls have run `repeat` times. Null where that is too much work. */
export function interpret(
  calls: Call[],
  initial: (stream: Stream) => ElementArray,
  { repeat = 1, mayReorder = false, budget = BUDGET } = {},
): Map<string, Contents> | null {
  const all = new Map<string, Contents>();
  const contentsOf = (stream: Stream): Contents =>
    cached(all, stream.name, () => new Contents(stream, initial(stream)));
  // A call may be sampled only if no later one reads its outputs or changes its inputs:
  // the check may compute further elements afterwards.
  const isFinal = ({ streams, kernel }: Call, at: number): boolean => {
    const isPointwise = voutsOf(kernel).length === 0 && !kernel.usesGroup;
    const later = calls.slice(at + 1).flatMap((call) => [...call.streams]);
    const conflicts = ([parameter, stream]: [Variable, Stream]): boolean =>
      later.some(([other, shared]) => shared === stream && (isWritten(parameter) || isWritten(other)));
    return kernel.kind === 'map' && isPointwise && ![...streams].some(conflicts);
  };
  // If no repeat reads what an earlier one wrote, all give the same result, so one is enough.
  const rounds = isRepeatable(calls) ? 1 : repeat;
  try {
    const launches = calls.map((call) => compileCall(call, contentsOf, mayReorder));
    for (let round = 1, left = budget.total; round <= rounds; round++) {
      const before = left;
      launches.forEach((launch, at) => {
        const maySample = round === rounds && isFinal(calls[at], at);
        launch.machine.work = 0;
        if (calls[at].kernel.kind === 'reduce') reduce(launch, left);
        else map(launch, maySample ? budget.sample : left, maySample);
        if (!maySample) left -= launch.machine.work;
      });
      if ((before - left) * (rounds - round) > left) return null;
    }
    return all;
  } catch (error) {
    if (error instanceof TooLarge) return null;
    throw error;
  }
}

function isRepeatable(calls: Call[]): boolean {
  const [read, written] = [new Set<Stream>(), new Set<Stream>()];
  for (const { streams, kept } of calls) {
    for (const [parameter, stream] of streams)
      if (!written.has(stream) && (!isWritten(parameter) || isSparse(parameter) || kept.has(parameter)))
        read.add(stream);
    for (const [parameter, stream] of streams) if (isWritten(parameter)) written.add(stream);
  }
  return ![...read].some((stream) => written.has(stream));
}
