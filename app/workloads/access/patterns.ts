// What each pattern computes, as the host sees it. Indices move a block at a time, which keeps the loops tight.
import { TILE, type Domain } from './domain.ts';
import type { AccessParams } from './info.ts';

/** Replaces each index by another. */
export type Move = (indices: Int32Array) => void;

/** An output is the sum of these: a weight times the input to which its index moves. */
export interface Term {
  weight: number;
  move: Move;
}

const stay: Move = () => undefined;

function mixing({ count, bits }: Domain, first: number, second: number): Move {
  const [mask, half] = [count - 1, Math.ceil(bits / 2)];
  return (indices) => {
    for (let at = 0; at < indices.length; at++) {
      let i = indices[at];
      i = Math.imul(i ^ (i >> half), first) & mask;
      i = Math.imul(i ^ (i >> half), second) & mask;
      indices[at] = i ^ (i >> half);
    }
  };
}

export const shuffle = (domain: Domain): Move => mixing(domain, 0x85ebca6b, 0xc2b2ae35);

/** The factors are the inverses of the shuffle's, modulo 2^32. */
const unshuffle = (domain: Domain): Move => mixing(domain, 0x7ed1b41d, 0xa5cb9243);

/** A walk with this stride is back at its start after 2 to this power of steps. */
export function lapBits({ bits }: Domain, stride: number): number {
  return Math.max(0, bits - Math.log2(stride & -stride));
}

function striding(domain: Domain, stride: number): Move {
  const [mask, lap] = [domain.count - 1, lapBits(domain, stride)];
  return (indices) => {
    for (let at = 0; at < indices.length; at++) {
      indices[at] = (Math.imul(indices[at], stride) + (indices[at] >> lap)) & mask;
    }
  };
}

/** Exchanges an index's lowest `low` bits with the `high` bits above them, both `from` bits up. */
function swapping(from: number, low: number, high: number): Move {
  const [lows, highs] = [(2 ** low - 1) << from, (2 ** high - 1) << (from + low)];
  return (indices) => {
    for (let at = 0; at < indices.length; at++) {
      const i = indices[at];
      indices[at] = (i & ~(lows | highs)) | ((i & lows) << high) | ((i & highs) >> low);
    }
  };
}

function transposing({ grid: [width, height] }: Domain): Move {
  const [mask, row] = [height - 1, Math.log2(width)];
  return (indices) => {
    for (let at = 0; at < indices.length; at++) {
      const i = indices[at];
      indices[at] = ((i & mask) << row) | (i & (width - height)) | (i >> row);
    }
  };
}

function stepping(pitch: number, extent: number, direction: number): Move {
  const [mask, step] = [(extent - 1) * pitch, direction * pitch];
  return (indices) => {
    for (let at = 0; at < indices.length; at++) indices[at] = (indices[at] & ~mask) | ((indices[at] + step) & mask);
  };
}

function stencil(extents: number[]): Term[] {
  const pitches = [1, extents[0], extents[0] * extents[1]];
  const neighbours = extents.flatMap((extent, axis) => [-1, 1].map((way) => stepping(pitches[axis], extent, way)));
  return [{ weight: 1, move: stay }, ...neighbours.map((move, at) => ({ weight: (at + 1) / 8, move }))];
}

export function termsOf({ pattern, order, stride = 1 }: AccessParams, domain: Domain): Term[] {
  if (pattern === 'stencil2d') return stencil(domain.grid);
  if (pattern === 'stencil3d') return stencil(domain.box);
  const moves = {
    stream: stay,
    gather: order === 'shuffled' ? shuffle(domain) : stay,
    scatter: order === 'shuffled' ? unshuffle(domain) : stay,
    strided: striding(domain, stride),
    random: shuffle(domain),
    transpose: transposing(domain),
  };
  return [{ weight: 1, move: moves[pattern] }];
}

/** From an element's index to its place in the array, and back. */
export function storageOf({ layout }: AccessParams, { grid }: Domain): { toPlace: Move; toIndex: Move } {
  if (layout !== 'tiled') return { toPlace: stay, toIndex: stay };
  const [side, across] = [Math.log2(TILE), Math.log2(grid[0] / TILE)];
  return { toPlace: swapping(side, across, side), toIndex: swapping(side, side, across) };
}
