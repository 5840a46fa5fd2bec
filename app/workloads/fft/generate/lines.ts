import type { Real } from '../../../arrays/elements.ts';
import type { LaunchShape } from '../../../model/results/result.ts';
import { range, type Code } from '../../../plan/code.ts';

/** The lines that one kernel transforms. Their points lie `inStride` apart when read, `outStride` when written. */
export interface Lines {
  length: number;
  count: number;
  inStride: number;
  outStride: number;
  /** Cooperative plans: the first work-group takes the last lines. */
  isReversed?: boolean;
  /** Its loads and stores leave in the cache what was there before. */
  isStreaming?: boolean;
}

export interface Style {
  plan: 'cooperative' | 'serial';
  type: Real;
  /** Lines that one work-item handles side by side, in vector lanes. It divides their count. */
  lanes: number;
  /** Cooperative plans: the points that a work-item holds, and the points that a work-group should. */
  points: number | 'auto';
  tilePoints: number;
  /** Cooperative plans: how far ahead of its own lines a work-group prefetches. */
  prefetchBytes: number;
  localBytes: number;
  maxGroupSize: number;
}

/** Where a line continues a longer transform, its point p is first multiplied by root(p * mode, done * length). */
export interface EarlierPasses {
  /** The product of their lengths. */
  done: number;
  /** Which of their outputs a line holds: one expression for each lane, or one for all. */
  modes: string[];
}

/**
 * Writes the parts of a kernel that holds whole lines on the chip, in arrays named by the caller.
 * Within the kernel, `line` is the first lane's line, and `roots` must be a parameter.
 */
export interface LineWriter {
  /** Functions that the kernel calls. Equal texts need to be emitted once. */
  helpers: string[];
  attributes: string;
  begin(arrays: string[]): Code;
  /** Asks the cache for a part of this buffer that later work-groups will load. */
  prefetch(from: string): Code;
  /** `body` gets the index into the arrays and the position along the line, which may be a sum without brackets. */
  eachPoint(body: (index: string, position: string) => Code): Code;
  /** Forward and in place. */
  transform(array: string, earlier?: EarlierPasses): Code;
  /** Must precede the stores. */
  beforeStores: Code;
  launch(lineCount: number): Omit<LaunchShape, 'kernel'>;
}

/** Greedy: 512 by 16 is 16, 16, 2. */
export function radicesOf(length: number, largest: number): number[] {
  return length <= largest ? [length] : [largest, ...radicesOf(length / largest, largest)];
}

function laneOffsets(lanes: number, length: number, stride: number): number[] {
  return range(lanes).map((lane) => Math.floor(lane / stride) * stride * length + (lane % stride));
}

/** One `cx` from an expression of type real2 for each lane. */
export function gathered(parts: string[]): string {
  if (parts.length === 1) return `broadcast(${parts[0]})`;
  const halves = [parts.slice(0, parts.length / 2), parts.slice(parts.length / 2)];
  return `from_halves(${halves.map((half) => `(lanes)(${half.join(', ')})`).join(', ')})`;
}

/** The cast widens a position's first term alone, which lets the compiler fold the rest into each instruction. */
function addressOf(buffer: string, length: number, stride: number, position: string): string {
  return `${buffer} + line_start(line, ${length}, ${stride}) + ((size_t)${position}) * ${stride}`;
}

/** `update` may change each value on its way in. */
export function load(
  writer: LineWriter,
  lines: Lines,
  lanes: number,
  array: string,
  from: string,
  update = (value: string): string => value,
): Code {
  const { length, inStride } = lines;
  const offsets = laneOffsets(lanes, length, inStride);
  const adjacent = lines.isStreaming ? 'load_streaming(at)' : 'load_adjacent(at)';
  const value = inStride >= lanes ? adjacent : gathered(offsets.map((offset) => `at[${offset}]`));
  return writer.eachPoint((index, position) => [
    `__global const real2 *at = ${addressOf(from, length, inStride, position)};`,
    `${array}[${index}] = ${update(value)};`,
  ]);
}

export function store(
  writer: LineWriter,
  lines: Lines,
  lanes: number,
  array: string,
  to: string,
  update = (value: string): string => value,
): Code {
  const { length, outStride } = lines;
  const pairOf = (lane: number): string => {
    const within = 2 * (lane % (lanes / 2));
    return `${lane < lanes / 2 ? 'low' : 'high'}_half(z).s${within}${within + 1}`;
  };
  const adjacent = lines.isStreaming ? 'store_streaming(at, z);' : 'store_adjacent(at, z);';
  const scattered = laneOffsets(lanes, length, outStride).map((offset, lane) => `at[${offset}] = ${pairOf(lane)};`);
  return writer.eachPoint((index, position) => [
    `__global real2 *at = ${addressOf(to, length, outStride, position)};`,
    `const cx z = ${update(`${array}[${index}]`)};`,
    outStride >= lanes ? adjacent : scattered,
  ]);
}
