// Runs the loops that `translate.ts` writes.
import { cached } from '../model/lists.ts';
import { FUNCTIONS } from './functions.ts';
import { BINARY } from './operators.ts';
import { ExpressionError, type Numbers, type WriteBlock } from './values.ts';

/** Plain data and functions, so that another thread can be sent it. */
export interface Translation {
  source: string;
  /** Arrays that are read at `i` alone, and so are made a block at a time. */
  writers: WriteBlock[];
  /** Those that are read anywhere. */
  readers: ReturnType<Numbers['reader']>[];
  lists: number[][];
  /** Each value takes a loop of its own. */
  hasLoop: boolean;
}

/** Writes the values from index `first` on. False where one needs the interpreter: it is too large, or a mistake. */
export type Blocks = (into: Float64Array, first: number) => boolean;

/** The interpreter's own operations, which a loop calls where its quick arithmetic does not hold. */
export const EXACT = new Map<string, unknown>([
  ...Object.entries(BINARY),
  ...['round', 'atan2', 'bool'].map((name) => [name, FUNCTIONS.get(name)?.call] as const),
]);

type Loop = (into: Float64Array, first: number, inputs: Float64Array[]) => boolean;
type MakeLoop = (operations: unknown[], readers: Translation['readers'], lists: Translation['lists']) => Loop;

/** A loop that has run is compiled well, and the next case is likely to want the same. */
const KEPT_LOOPS = 64;
const loops = new Map<string, MakeLoop>();

export function blocksOf({ source, writers, readers, lists }: Translation): Blocks {
  // eslint-disable-next-line no-new-func, @typescript-eslint/no-implied-eval -- the source holds none of the user's text
  const make = (): MakeLoop => new Function('operations', 'readers', 'lists', source) as MakeLoop;
  const loop = cached(loops, source, make, KEPT_LOOPS)([...EXACT.values()], readers, lists);
  let inputs: Float64Array[] = [];
  return (into, first) => {
    if (inputs.at(0)?.length !== into.length) inputs = writers.map(() => new Float64Array(into.length));
    writers.forEach((write, at) => write(inputs[at], first));
    try {
      return loop(into, first, inputs);
    } catch (error) {
      if (error instanceof ExpressionError) return false;
      throw error;
    }
  };
}
