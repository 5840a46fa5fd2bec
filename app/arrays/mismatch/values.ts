/** Fewer values than this share a factor or an offset by chance. */
const LEAST_FOR_RULE = 3;
/** How far a factor or an offset may vary, as a part of the error that it explains. */
const PLAY = 0.005;

/** The least and the greatest of some numbers. One NaN spoils it. */
class Interval {
  low = Infinity;
  high = -Infinity;

  add(value: number): void {
    if (value < this.low) this.low = value;
    if (value > this.high) this.high = value;
    if (Number.isNaN(value)) this.low = NaN;
  }

  get middle(): number {
    return (this.low + this.high) / 2;
  }

  /** The width as a part of `size`, and Infinity where that is no number. */
  playOver(size: number): number {
    const play = (this.high - this.low) / size;
    return play >= 0 ? play : Infinity;
  }

  /** In the fewest digits that do it justice, with "about" unless all of it rounds to them. */
  rounded(size: number): { value: number; about: string } {
    const { low, high, middle } = this;
    const slack = Math.max(high - low, size * 1e-4);
    let digits = 1;
    while (digits < 17 && Math.abs(Number(middle.toPrecision(digits)) - middle) > slack) digits++;
    const value = Number(middle.toPrecision(digits));
    return { value, about: Math.max(high - value, value - low) > size * 1e-5 ? 'about ' : '' };
  }
}

/** What holds between every wrong value and the one that was expected. */
export class WrongValues {
  areAlike = true;
  private count = 0;
  private first: number | bigint = 0;
  private readonly factors = new Interval();
  private readonly offsets = new Interval();

  add(expected: number | bigint, actual: number | bigint): void {
    if (this.count++ === 0) this.first = actual;
    else if (this.areAlike && actual !== this.first && !(Number.isNaN(actual) && Number.isNaN(this.first)))
      this.areAlike = false;
    if (typeof actual === 'number' && typeof expected === 'number') {
      this.factors.add(actual / expected);
      this.offsets.add(actual - expected);
    } else {
      const areWhole = typeof actual === 'bigint' && typeof expected === 'bigint';
      this.factors.add(Number(actual) / Number(expected));
      this.offsets.add(areWhole ? Number(actual - expected) : Number(actual) - Number(expected));
    }
  }

  /** A sentence, or nothing. `areTheRest`: other wrong values have been told of. */
  describe(poison?: number | bigint, areTheRest = false): string {
    const { count, first, factors, offsets } = this;
    if (count <= 1) return '';
    const [all, each] = areTheRest ? ['All the others', 'Each of the others'] : ['All of them', 'Each'];
    if (this.areAlike)
      return Number.isNaN(first) || first === poison
        ? `${all} are ${first}, as outputs are at the start, so they may never have been written.`
        : `${all} are ${first}.`;
    if (count < LEAST_FOR_RULE) return '';
    const factorSize = Math.min(Math.abs(factors.middle), Math.abs(factors.middle - 1));
    const offsetSize = Math.abs(offsets.middle);
    const [factorPlay, offsetPlay] = [factors.playOver(factorSize), offsets.playOver(offsetSize)];
    if (Math.min(factorPlay, offsetPlay) > PLAY) return '';
    if (offsetPlay <= factorPlay) {
      const { value, about } = offsets.rounded(offsetSize);
      return `${each} is ${about}${Math.abs(value)} too ${value > 0 ? 'high' : 'low'}.`;
    }
    const { value, about } = factors.rounded(factorSize);
    return value === -1 ? `${each} has the wrong sign.` : `${each} is ${about}${value} times the expected value.`;
  }
}
