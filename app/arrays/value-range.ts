import { isWhole, type Numeric } from '../expression/index.ts';
import { integerRange, type ElementType } from './elements.ts';
import { isReal } from './numbers.ts';

/** The least sizes that round to more than the type's greatest number. */
const OVERFLOW = {
  fp8_e4m3: 464,
  fp8_e5m2: 61440,
  bfloat16: 2 ** 128 - 2 ** 119,
  half: 65520,
  float: 2 ** 128 - 2 ** 103,
  double: Infinity,
};

/** Rounding to a narrower float is expected. An integer that changes, or a number that overflows, is not. */
export function canHold(type: ElementType, value: Numeric): boolean {
  if (isReal(type)) return !Number.isFinite(Number(value)) || Math.abs(Number(value)) < OVERFLOW[type];
  const [least, beyond] = integerRange(type);
  return Number.isInteger(Number(value)) && value >= least && value < beyond;
}

/** Enough of many values to tell which types can hold them all. */
export class ValueRange {
  count = 0;
  isWhole = true;
  hasNegativeZero = false;
  private hasFraction = false;
  private least: Numeric = 0;
  private most: Numeric = 0;

  add(value: Numeric): void {
    this.count++;
    this.isWhole &&= isWhole(value);
    this.hasFraction ||= typeof value === 'number' && !Number.isInteger(value);
    this.hasNegativeZero ||= Object.is(value, -0);
    if (value < this.least && value !== -Infinity) this.least = value;
    if (value > this.most && value !== Infinity) this.most = value;
  }

  fits(type: ElementType): boolean {
    return (isReal(type) || !this.hasFraction) && canHold(type, this.least) && canHold(type, this.most);
  }
}
