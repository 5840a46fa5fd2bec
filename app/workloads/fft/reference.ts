// The float64 transform that results are checked against. It shares nothing with the generator:
// it is radix 2, decimated in frequency, with its own roots.
import { product } from '../../arrays/elements.ts';
import { overPieces, sharedArray, stageOfPieces, type Visit } from '../../arrays/pieces.ts';
import { portable } from '../../system/portable.ts';
import type { Stage } from '../../system/stages.ts';

/** Lines gathered together, so that a strided axis uses whole cache lines. */
const BUNDLE = 8;
const SMALL = 256;

/** About so many points are one piece of work for a thread. A longer line is shared among them. */
const PIECE_POINTS = 2 ** 14;

const rootWriter = portable('reference roots', (n: number): Visit<void> => (roots, first) => {
  for (let at = 0; at < roots.length; at += 2) {
    roots[at] = Math.cos((Math.PI * (first + at)) / n);
    roots[at + 1] = -Math.sin((Math.PI * (first + at)) / n);
  }
});

const rootTables = new Map<number, Float64Array>();

function rootsOf(n: number): Float64Array {
  let roots = rootTables.get(n);
  if (roots) return roots;
  roots = n > PIECE_POINTS ? sharedArray('double', n) : new Float64Array(n);
  overPieces(roots, 0, rootWriter(n));
  if (n <= 2 ** 20) rootTables.set(n, roots);
  return roots;
}

const tablesUpTo = (n: number): Float64Array[] =>
  Array.from({ length: Math.log2(n) + 1 }, (_, bits) => rootsOf(2 ** bits));

/** Butterflies `from` up to `to`, counted in doubles, of the transform of `n` points at `start`. */
function butterflies(z: Float64Array, start: number, n: number, roots: Float64Array, from: number, to: number): void {
  for (let k = from, a = start + from, b = a + n; k < to; k += 2, a += 2, b += 2) {
    const re = z[a] - z[b];
    const im = z[a + 1] - z[b + 1];
    z[a] += z[b];
    z[a + 1] += z[b + 1];
    z[b] = re * roots[k] - im * roots[k + 1];
    z[b + 1] = re * roots[k + 1] + im * roots[k];
  }
}

/** Depth first, so that most of the work is in cache. It leaves the points in bit-reversed order. */
function decimate(z: Float64Array, from: number, n: number, tables: Float64Array[]): void {
  if (n <= SMALL) {
    for (let size = n; size > 1; size >>= 1) {
      const roots = tables[31 - Math.clz32(size)];
      for (let start = from; start < from + 2 * n; start += 2 * size) butterflies(z, start, size, roots, 0, size);
    }
    return;
  }
  butterflies(z, from, n, tables[31 - Math.clz32(n)], 0, n);
  decimate(z, from, n >> 1, tables);
  decimate(z, from + n, n >> 1, tables);
}

function reversed(index: number, n: number): number {
  let bits = 0;
  for (let bit = 1; bit < n; bit <<= 1) bits = (bits << 1) | (index & bit ? 1 : 0);
  return bits;
}

/** Swaps each point from `from` up to `to` with its partner, if that comes later. */
function unscramble(z: Float64Array, from: number, to: number): void {
  const n = z.length >> 1;
  for (let i = from, j = reversed(from, n); i < Math.min(to, n - 1); i++) {
    for (let part = 0; i < j && part < 2; part++) {
      const kept = z[2 * i + part];
      z[2 * i + part] = z[2 * j + part];
      z[2 * j + part] = kept;
    }
    let bit = n >> 1;
    for (; j & bit; bit >>= 1) j ^= bit;
    j |= bit;
  }
}

function conjugate(z: Float64Array, scale: number): void {
  for (let i = 0; i < z.length; i += 2) {
    z[i] *= scale;
    z[i + 1] *= -scale;
  }
}

export type LineUpdate = (line: Float64Array) => void;

/** Transforms one line of interleaved complex numbers in place. The inverse divides by its length. */
export const lineTransform = portable('line transform', (n: number, isInverse: boolean): LineUpdate => {
  const tables = tablesUpTo(n);
  return (line) => {
    if (isInverse) conjugate(line, 1);
    decimate(line, 0, n, tables);
    unscramble(line, 0, n);
    if (isInverse) conjugate(line, 1 / n);
  };
});

const conjugating = portable(
  'conjugate',
  (scale: number): Visit<void> =>
    (z) =>
      conjugate(z as Float64Array, scale),
);

const longStage = portable('long stage', (z: Float64Array, size: number, roots: Float64Array) => (piece: number) => {
  const from = (piece * PIECE_POINTS) % size;
  butterflies(z, 2 * (piece * PIECE_POINTS - from), size, roots, from, from + PIECE_POINTS);
});

const shortStages = portable('short stages', (z: Float64Array) => {
  const tables = tablesUpTo(PIECE_POINTS);
  return (piece: number) => decimate(z, 2 * piece * PIECE_POINTS, PIECE_POINTS, tables);
});

const unscrambling = portable('unscramble', (z: Float64Array, n: number) => (piece: number) => {
  const from = (piece * PIECE_POINTS) % n;
  const start = 2 * (piece * PIECE_POINTS - from);
  unscramble(z.subarray(start, start + 2 * n), from, from + PIECE_POINTS);
});

/** What `lineTransform` does, to contiguous lines that are too long to be one piece. */
function longLineStages(z: Float64Array, n: number, isInverse: boolean): Stage[] {
  const sizes = Array.from({ length: Math.log2(n / PIECE_POINTS) }, (_, halvings) => n / 2 ** halvings);
  const jobs = [...sizes.map((size) => longStage(z, size, rootsOf(size))), shortStages(z), unscrambling(z, n)];
  const forward = jobs.map((job) => ({ job, pieces: z.length / 2 / PIECE_POINTS }));
  return isInverse ? [stageOfPieces(z, conjugating(1)), ...forward, stageOfPieces(z, conjugating(1 / n))] : forward;
}

function moveBundle(
  z: Float64Array,
  start: number,
  stride: number,
  lines: Float64Array,
  n: number,
  isOutward: boolean,
): void {
  const count = lines.length / (2 * n);
  for (let point = 0; point < n; point++) {
    for (let line = 0, i = 2 * (start + point * stride), j = 2 * point; line < count; line++, i += 2, j += 2 * n) {
      if (isOutward) {
        lines[j] = z[i];
        lines[j + 1] = z[i + 1];
      } else {
        z[i] = lines[j];
        z[i + 1] = lines[j + 1];
      }
    }
  }
}

const updating = portable(
  'lines',
  (z: Float64Array, n: number, stride: number, linesInPiece: number, update: LineUpdate) => {
    const count = Math.min(BUNDLE, stride);
    const bundle = new Float64Array(stride === 1 ? 0 : 2 * n * count);
    const lines = Array.from({ length: count }, (_, line) => bundle.subarray(2 * n * line, 2 * n * (line + 1)));
    return (piece: number) => {
      const last = Math.min((piece + 1) * linesInPiece, z.length / 2 / n);
      for (let line = piece * linesInPiece; line < last; line += count) {
        const start = (line - (line % stride)) * n + (line % stride);
        if (stride === 1) update(z.subarray(2 * start, 2 * (start + n)));
        else {
          moveBundle(z, start, stride, bundle, n, true);
          for (const gathered of lines) update(gathered);
          moveBundle(z, start, stride, bundle, n, false);
        }
      }
    };
  },
);

/** Lets `update` change each line of `n` points along the axis whose neighbours lie `stride` apart. */
export function stageOfLines(z: Float64Array, n: number, stride: number, update: LineUpdate): Stage {
  const linesInPiece = Math.max(BUNDLE, PIECE_POINTS / n);
  return { job: updating(z, n, stride, linesInPiece, update), pieces: Math.ceil(z.length / 2 / n / linesInPiece) };
}

/** `size` has x first; whatever follows one transform's points is the next of the batch. */
export function transformStages(z: Float64Array, size: number[], isInverse: boolean): Stage[] {
  return size.flatMap((n, axis) => {
    const stride = product(size.slice(0, axis));
    if (stride === 1 && n > PIECE_POINTS) return longLineStages(z, n, isInverse);
    return stageOfLines(z, n, stride, lineTransform(n, isInverse));
  });
}
