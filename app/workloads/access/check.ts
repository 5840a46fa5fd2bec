import { UNIT_ROUNDOFF, type ElementArray } from '../../arrays/elements.ts';
import type { Fill } from '../../arrays/fill.ts';
import { Mismatches } from '../../arrays/mismatch/mismatches.ts';
import { overPieces, PIECE, pieceOf, type Visit } from '../../arrays/pieces.ts';
import { randomTable, signedRandom } from '../../arrays/random.ts';
import { sum } from '../../model/lists.ts';
import type { Checked, DeviceArrays } from '../../plan/workload.ts';
import { portable } from '../../system/portable.ts';
import type { Domain } from './domain.ts';
import { TYPES, type AccessParams } from './info.ts';
import { shuffle, storageOf, termsOf } from './patterns.ts';

const SEED = 1;

/** Its period is a large prime, so an index that is off by rows, tiles or strides reads another value. */
export const INPUT: Fill = signedRandom(SEED);

function countFrom(first: number, indices: Int32Array): void {
  for (let at = 0; at < indices.length; at++) indices[at] = (first + at) | 0;
}

const indexWriter = portable(
  'access indices',
  (isShuffled: boolean, domain: Domain): Fill['write'] =>
    (chunk, first) => {
      countFrom(first, chunk as Int32Array);
      if (isShuffled) shuffle(domain)(chunk as Int32Array);
    },
);

export function indexFill({ order }: AccessParams, domain: Domain): Fill {
  return { key: `${order} indices`, write: indexWriter(order === 'shuffled', domain) };
}

/** A block of outputs: for each term, its weight and then the places of its inputs, `PIECE` apart. */
interface Sources {
  weights: Float64Array;
  places: Int32Array;
  /** log2 of the scalars in an element. */
  laneBits: number;
  table: ElementArray;
}

/** The input at an index. A multiplication finds its place in the table in a fraction of a division's time. */
const inputAt = (table: ElementArray, perPeriod: number, index: number): number =>
  table[index - Math.imul(((index + 0.5) * perPeriod) | 0, table.length)];

function expectedAt(
  at: number,
  weights: Float64Array,
  places: Int32Array,
  laneBits: number,
  table: ElementArray,
): number {
  const element = at >> laneBits;
  const lane = at - (element << laneBits);
  const perPeriod = 1 / table.length;
  let total = 0;
  for (let term = 0; term < weights.length; term++) {
    total += weights[term] * inputAt(table, perPeriod, (places[term * PIECE + element] << laneBits) + lane);
  }
  return total;
}

/** Several times as quick as `worstError`, for the patterns that only move data. */
function isExactCopy(actual: ElementArray, { places, laneBits, table }: Sources): boolean {
  const [lanes, perPeriod] = [(1 << laneBits) - 1, 1 / table.length];
  for (let at = 0; at < actual.length; at++) {
    if (actual[at] !== inputAt(table, perPeriod, (places[at >> laneBits] << laneBits) | (at & lanes))) return false;
  }
  return true;
}

/** Returns NaN if any value is NaN. */
function worstError(actual: ElementArray, { weights, places, laneBits, table }: Sources): number {
  let worst = 0;
  for (let at = 0; at < actual.length; at++) {
    const error = Math.abs(actual[at] - expectedAt(at, weights, places, laneBits, table));
    if (error <= worst) continue;
    if (Number.isNaN(error)) return NaN;
    worst = error;
  }
  return worst;
}

/** Gives the sources of the piece of the output that starts at `first`. Each call overwrites the last one's. */
function sourcesOf(params: AccessParams, domain: Domain): (first: number, length: number) => Sources {
  const { real, lanes } = TYPES[params.type];
  const terms = termsOf(params, domain);
  const { toPlace, toIndex } = storageOf(params, domain);
  const weights = Float64Array.from(terms, ({ weight }) => weight);
  const places = new Int32Array(terms.length * PIECE);
  const [laneBits, table] = [Math.log2(lanes) | 0, randomTable(SEED, real === 'double')];
  return (first, length) => {
    const blocks = terms.map((_, term) => places.subarray(term * PIECE, term * PIECE + length / lanes));
    countFrom(first >> laneBits, blocks[0]);
    toIndex(blocks[0]);
    for (const block of blocks.slice(1)) block.set(blocks[0]);
    blocks.forEach((block, term) => {
      terms[term].move(block);
      toPlace(block);
    });
    return { weights, places, laneBits, table };
  };
}

const worstErrors = portable('access errors', (params: AccessParams, domain: Domain): Visit<number> => {
  const sourcesAt = sourcesOf(params, domain);
  return (actual, first) => {
    const sources = sourcesAt(first, actual.length);
    return sources.weights.length === 1 && isExactCopy(actual, sources) ? 0 : worstError(actual, sources);
  };
});

/** Every element, against inputs made again on the host. A pattern that only moves data must be exact. */
export function checkAccess(arrays: DeviceArrays, params: AccessParams, domain: Domain): Checked {
  const terms = termsOf(params, domain);
  const [sourcesAt, errors] = [sourcesOf(params, domain), worstErrors(params, domain)];
  // No input is larger than 1, so this bounds every partial sum.
  const scale = sum(terms, ({ weight }) => weight);
  const tolerance = 2 * (terms.length - 1) * (UNIT_ROUNDOFF[TYPES[params.type].real] + UNIT_ROUNDOFF.double) * scale;
  const mismatches = new Mismatches('c', params.n);
  let maxError = 0;
  arrays.scan('c', (chunk, first) =>
    overPieces(chunk, first, errors).forEach((worst, piece) => {
      maxError = Math.max(maxError, worst / scale);
      if (worst <= tolerance) return;
      const [actual, from] = [pieceOf(chunk, piece), first + piece * PIECE];
      const { weights, places, laneBits, table } = sourcesAt(from, actual.length);
      for (let at = 0; at < actual.length; at++) {
        const expected = expectedAt(at, weights, places, laneBits, table);
        if (!(Math.abs(actual[at] - expected) <= tolerance)) mismatches.add(from + at, expected, actual[at]);
      }
    }),
  );
  mismatches.throwIfAny();
  return { metrics: { maxError } };
}
