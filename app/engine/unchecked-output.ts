// What can be demanded of an output that nothing is compared with: it is written, and each launch writes the same.
import type { ElementArray } from '../arrays/elements.ts';
import { isReal, readerOf } from '../arrays/numbers.ts';
import { areAlikeWhereWritten, holdsOnly, POISON } from '../arrays/poison.ts';
import { DEFAULT_RTOL, sampledSizes, typicalSize } from '../arrays/sizes.ts';
import { WrongResult } from '../model/errors.ts';
import { formatCount } from '../model/format.ts';
import type { DeviceArray } from './device-array.ts';

/** An output as one launch from poison left it. */
export class UncheckedOutput {
  private readonly name: string;
  private readonly spec: DeviceArray['spec'];
  private readonly data: ElementArray;

  constructor(name: string, array: DeviceArray) {
    this.name = name;
    this.spec = array.spec;
    this.data = array.download();
  }

  /** Throws `WrongResult` if it holds no number at all, and gives a warning if it mostly holds none. */
  requireNumbers(): string[] {
    const { name, data, spec } = this;
    if (!isReal(spec.type) || spec.isOpaque) return [];
    const read = readerOf(spec.type, data);
    let missing = 0;
    for (let at = 0; at < data.length; at++) if (Number.isNaN(read(at))) missing++;
    if (missing < data.length / 2) return [];
    const cause = spec.fill
      ? ''
      : ' Outputs start as NaN, so the kernel did not write them, or added to what was there.';
    if (missing < data.length)
      return [`${formatCount(missing)} of the ${formatCount(data.length)} values of ${name} are NaN.${cause}`];
    const advice = spec.fill ? '' : ` If it should start at 0, say fill: zeros; if it is no output, use: scratch.`;
    throw new WrongResult(`Every value of ${name} is NaN.${cause}${advice}`);
  }

  /**
   * Throws `WrongResult` if a launch from `blank` wrote none of the array. A real -1 matches only one of two
   * blanks.
   */
  requireWritten(later: UncheckedOutput, blank: number): void {
    if (this.spec.fill || !holdsOnly(later.data, blank)) return;
    if (holdsOnly(this.data, blank)) return;
    if (blank === POISON || holdsOnly(this.data, POISON))
      throw new WrongResult(`Nothing wrote ${this.name}. If it is no output, say use: scratch.`);
  }

  /** Says how a launch from `blank` differs by more than rounding, or gives null. */
  differenceFrom({ data: other }: UncheckedOutput, blank: number): string | null {
    const { name, data, spec } = this;
    const [mine, theirs] = [readerOf(spec.type, data), readerOf(spec.type, other)];
    const rtol = isReal(spec.type) ? DEFAULT_RTOL[spec.type] : 0;
    const atol = spec.isOpaque ? 0 : rtol * typicalSize(sampledSizes(mine, data.length), 1);
    let [count, first] = [0, 0];
    for (let at = 0; at < data.length; at++) {
      const [a, b] = [mine(at), theirs(at)];
      if (Object.is(a, b) || (rtol > 0 && Math.abs(Number(a) - Number(b)) <= atol + rtol * Math.abs(Number(a))))
        continue;
      if (!areAlikeWhereWritten(data, at, other, at, blank) && count++ === 0) first = at;
    }
    if (count === 0) return null;
    const share = `${formatCount(count)} of ${formatCount(data.length)} values differ`;
    return `${share}, and ${name}[${first}] was ${mine(first)} and then ${theirs(first)}`;
  }
}
