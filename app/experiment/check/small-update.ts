import { product } from '../../arrays/elements.ts';
import { readerOfFill } from '../../arrays/fill.ts';
import type { TypedArray } from '../bind/arrays.ts';

const SAMPLES = 256;
/** An error of this share of a value's change is no rounding, if so many of the values have one. */
const SHARE_OF_CHANGE = 1 / 4;
const SHARE_OF_VALUES = 0.05;

/**
 * Where an output is an input plus a small step, as in `x += dt * v`, a tolerance on the sum lets the step be wrong.
 * This collects the values that passed with more than rounding, and weighs their errors against their steps.
 */
export class SmallUpdate {
  private readonly sample: { index: number; wanted: number; difference: number }[] = [];
  private count = 0;

  add(index: number, wanted: number, difference: number): void {
    if (this.count++ < SAMPLES) this.sample.push({ index, wanted, difference });
  }

  /** The input from which the output's change is mostly wrong, if there is one. */
  hiddenBeside(output: TypedArray, arrays: Record<string, TypedArray>): string | undefined {
    const length = product(output.shape);
    if (this.count < SHARE_OF_VALUES * length) return undefined;
    return Object.keys(arrays).find((name) => {
      const { type, shape, fill } = arrays[name];
      if (!fill || type !== output.type || product(shape) !== length) return false;
      const read = readerOfFill(fill, type, length);
      const wrong = this.sample.filter(
        ({ index, wanted, difference }) => difference > SHARE_OF_CHANGE * Math.abs(wanted - Number(read(index))),
      );
      return (wrong.length / this.sample.length) * this.count >= SHARE_OF_VALUES * length;
    });
  }
}
