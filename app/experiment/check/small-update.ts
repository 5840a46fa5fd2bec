import { product } from '../../arrays/elements.ts';
import type { TypedArray } from '../bind/arrays.ts';
import { initialContents } from '../bind/fill-order.ts';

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

  /** How many more it takes. */
  get room(): number {
    return SAMPLES - this.sample.length;
  }

  add(index: number, wanted: number, difference: number): void {
    if (this.room > 0) this.sample.push({ index, wanted, difference });
  }

  /** The input from which the output's change is mostly wrong, if there is one. `count` values were like those added. */
  hiddenBeside(output: TypedArray, arrays: Record<string, TypedArray>, count: number): string | undefined {
    const length = product(output.shape);
    if (count < SHARE_OF_VALUES * length) return undefined;
    return Object.keys(arrays).find((name) => {
      const { type, shape, fill } = arrays[name];
      if (!fill || type !== output.type || product(shape) !== length) return false;
      const start = initialContents(arrays[name]);
      const wrong = this.sample.filter(
        ({ index, wanted, difference }) => difference > SHARE_OF_CHANGE * Math.abs(wanted - Number(start.at(index))),
      );
      return (wrong.length / this.sample.length) * count >= SHARE_OF_VALUES * length;
    });
  }
}
