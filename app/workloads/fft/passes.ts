import { elementBytes, product } from '../../arrays/elements.ts';
import { block, range, realLiteral, type Code } from '../../plan/code.ts';
import { tileOf } from './generate/cooperative.ts';
import { load, store, type Lines, type LineWriter, type Style } from './generate/lines.ts';

/**
 * One trip through memory. An axis that is too long for the chip takes several, as the stages of a
 * Stockham transform: `done` is the product of the earlier ones' lengths.
 */
export interface Pass extends Lines {
  done: number;
  /** The distance between neighbours on the axis. */
  axisStride: number;
}

/** The longest line for one pass. Longer strided lines leave room for too few of them to coalesce loads. */
function longestLine(style: Style, isContiguous: boolean): number {
  if (style.plan === 'serial') return isContiguous ? 1024 : 256;
  const stride = isContiguous ? 1 : 2 ** 20;
  for (let length = isContiguous ? 8192 : 1024; ; length /= 2) {
    const tile = tileOf({ length, count: 2 ** 20, inStride: stride, outStride: stride }, style);
    if (length === 2 || (tile && (isContiguous || tile.columns * style.lanes >= 4))) return length;
  }
}

/** Too little of a larger array stays in the cache to repay streaming accesses, which are slower. */
const MAX_STREAMING_BYTES = 2 ** 28;

/** A pass finds the end of the one before it in a GPU's cache, if it gets there before evicting it. */
function arrangedForCache(passes: Pass[], bytes: number): Pass[] {
  const [first, second, ...rest] = passes;
  // Axes commute. After the first pass of a long y, a whole x meets its rows in order, and no scratch array is needed.
  const ordered = rest.length > 0 && second.axisStride > 1 ? [second, first, ...rest] : passes;
  // A third pass cuts across the second's order, so no direction helps it, and it streams instead.
  return ordered.map((pass, at) => ({
    ...pass,
    isReversed: at === 1,
    isStreaming: at > 1 && at === passes.length - 1 && bytes <= MAX_STREAMING_BYTES,
  }));
}

/** `size` has x first. `radix` caps the length of one pass. */
export function passesOf(size: number[], batch: number, style: Style, radix: number | 'auto'): Pass[] {
  const total = product(size) * batch;
  const passes = size.flatMap((points, axis) => {
    const axisStride = product(size.slice(0, axis));
    const limit = (isContiguous: boolean): number => (radix === 'auto' ? longestLine(style, isContiguous) : radix);
    const bits = Math.log2(points);
    const count = axisStride === 1 && points <= limit(true) ? 1 : Math.ceil(bits / Math.log2(limit(false)));
    let done = 1;
    return range(count).map((at) => {
      const length = 2 ** Math.floor((bits + at) / count);
      const pass = {
        length,
        count: total / length,
        inStride: (points / length) * axisStride,
        outStride: done * axisStride,
        done,
        axisStride,
      };
      done *= length;
      return pass;
    });
  });
  return style.plan === 'cooperative' ? arrangedForCache(passes, 2 * elementBytes(style.type) * total) : passes;
}

export function passKernel(
  name: string,
  pass: Pass,
  writer: LineWriter,
  lanes: number,
  change: { swapsIn: boolean; swapsOut: boolean; scale: number },
): Code {
  const { length, done, axisStride, outStride } = pass;
  const modes = range(axisStride >= lanes ? 1 : lanes).map(
    (lane) => `((line + ${lane}) % ${outStride} / ${axisStride})`,
  );
  const finish = (value: string): string =>
    change.swapsOut ? `scaled(swapped(${value}), ${realLiteral(change.scale)})` : value;
  return [
    `// ${pass.count} lines of ${length} points, read with stride ${pass.inStride} and written with stride ${outStride}.`,
    `__kernel ${writer.attributes}`,
    block(
      `void ${name}(__global const real2 *in, __global real2 *out, ROOTS)`,
      writer.begin(['u']),
      writer.prefetch('in'),
      load(writer, pass, lanes, 'u', 'in', (value) => (change.swapsIn ? `swapped(${value})` : value)),
      writer.transform('u', done > 1 ? { done, modes } : undefined),
      writer.beforeStores,
      store(writer, pass, lanes, 'u', 'out', finish),
    ),
    '',
  ];
}

/** The arrays that each pass reads and writes, so that the last one ends in `output`. */
export function routeOf(passes: Pass[], input: string, output: string, scratch: string): [from: string, to: string][] {
  const moves = passes.map((pass, at) => at > 0 && pass.inStride !== pass.outStride);
  const targetOf = (at: number): string => (moves.slice(at + 1).filter(Boolean).length % 2 === 0 ? output : scratch);
  return passes.map((_, at) => [at === 0 ? input : targetOf(at - 1), targetOf(at)]);
}
