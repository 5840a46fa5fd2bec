// CUDA has no global offset, so OpenCL C reads one from constant memory. Launches without one must not pay for that.
import type { Program } from '../backend.ts';
import { preludeFiles } from './compilers.ts';

/** As kernels/cuda/global-offset.cl declares it. */
export const OFFSET_ARRAY = 'weir_offset';

export const offsetValue = (offset: number[]): BigUint64Array =>
  BigUint64Array.from([0, 1, 2], (axis) => BigInt(offset.at(axis) ?? 0));

export const readingOffset = (source: string): string => preludeFiles()['global-offset.cl'] + source;

/** A program whose launches with an offset go to a second build, made when the first of them is bound. */
export function withGlobalOffsets(source: string, build: (source: string) => Program): Program {
  const plain = build(source);
  let shifted: Program | undefined;
  return {
    ...plain,
    bind(kernel, args, global, local, offset) {
      const program = offset ? (shifted ??= build(readingOffset(source))) : plain;
      return program.bind(kernel, args, global, local, offset);
    },
    release() {
      shifted?.release();
      plain.release();
    },
  };
}
