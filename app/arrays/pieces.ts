// Work on a long array, in pieces that the host's threads share.
import { isPortable, portable } from '../system/portable.ts';
import type { Stage } from '../system/stages.ts';
import { inParallel, sharedBytes } from '../system/threads.ts';
import { elementBytes, viewOf, type ElementArray, type ElementType } from './elements.ts';

/** A few pieces of doubles fit in a core's own cache. It is fixed, so that no sum depends on the number of threads. */
export const PIECE = 8192;

/** `first` is the piece's place in the whole array. */
export type Visit<Result> = (piece: ElementArray, first: number) => Result;

export function sharedArray(type: 'double', length: number): Float64Array;
export function sharedArray(type: ElementType, length: number): ElementArray;
export function sharedArray(type: ElementType, length: number): ElementArray {
  return viewOf(type, sharedBytes(length * elementBytes(type)), length);
}

export function pieceOf(chunk: ElementArray, piece: number): ElementArray {
  return chunk.subarray(piece * PIECE, (piece + 1) * PIECE);
}

const visiting = portable(
  'pieces',
  (chunk: ElementArray, first: number, visit: Visit<unknown>) => (piece: number) =>
    visit(pieceOf(chunk, piece), first + piece * PIECE),
);

export function stageOfPieces(chunk: ElementArray, visit: Visit<unknown>, first = 0): Stage {
  return { job: visiting(chunk, first, visit), pieces: Math.ceil(chunk.length / PIECE) };
}

/** Each piece's result, in order. The threads share the work where `chunk` is shared and `visit` is portable. */
export function overPieces<Result>(chunk: ElementArray, first: number, visit: Visit<Result>): Result[] {
  const { job, pieces } = stageOfPieces(chunk, visit, first);
  return inParallel(job, pieces) as Result[];
}

/** One call is the quickest for a writer that cannot be shared. */
export function writePieces(chunk: ElementArray, first: number, write: Visit<void>): void {
  if (isPortable(write)) overPieces(chunk, first, write);
  else write(chunk, first);
}
