// The ways in which people write a number in a cell.
import { narrow, type Numeric } from '../../../expression/index.ts';
import type { TableKeys } from '../keys.ts';

/** Most cells are one of these, which `Number` reads as they are. */
const SHORT_INTEGER = /^-?\d{1,15}$/;
const SHORT_FRACTION = /^-?\d{1,9}\.\d+(?:e(?:-\d+|\+0[0-5]))?$/;
/** Fortran writes the exponent of a double with a D. */
const PLAIN = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:[ed]([+-]?\d+))?$/i;
const SPECIALS = new Map(Object.entries({ nan: NaN, inf: Infinity, infinity: Infinity, true: 1, false: 0 }));
const GROUPED = /^[+-]?[1-9]\d{0,2}([,.' _])\d{3}(?:\1\d{3})*(?=$|(?!\1)[.,]\d*$)/;
/** 1,234 and 1.234 are each a thousand in some countries, and about one in others. */
const EITHER = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

type Mark = '.' | ',';
const otherMark = (mark: Mark): Mark => (mark === '.' ? ',' : '.');

function plainNumber(text: string): Numeric | undefined {
  const parts = PLAIN.exec(text);
  if (!parts) {
    const special = SPECIALS.get(text.toLowerCase().replace(/^[+-]/, ''));
    return special !== undefined && text.startsWith('-') ? -special : special;
  }
  const value = Number(parts[4] === undefined ? text : text.replace(/d/i, 'e'));
  if (Math.abs(value) < 2 ** 53 || Math.abs(value) > 2 ** 64) return Number.isFinite(value) ? value : undefined;
  // A double would round this value, but a 64-bit integer can hold it exactly.
  const [, sign, whole, fraction = '', exponent = '0'] = parts;
  const [digits, point] = [whole + fraction, whole.length + Number(exponent)];
  return /[1-9]/.test(digits.slice(point)) ? value : narrow(BigInt(sign + digits.slice(0, point).padEnd(point, '0')));
}

/** Typographic signs, and the spaces and apostrophes that only ever group digits. */
export function withPlainSigns(cell: string): string {
  return cell.replace('\u2212', '-').replace(/(?<=\d)[\u00a0\u2009\u202f\u2019']/g, "'");
}

function numberWith(cell: string, decimal: Mark, groupings: string): Numeric | undefined {
  let text = withPlainSigns(cell);
  const grouping = GROUPED.exec(text)?.[1];
  if (grouping && grouping !== decimal && groupings.includes(grouping)) text = text.replaceAll(grouping, '');
  return text.includes(otherMark(decimal)) ? undefined : plainNumber(text.replace(',', '.'));
}

/** Whether the cell is a number, with either a decimal point or a decimal comma. */
export function isNumber(cell: string): boolean {
  return (numberWith(cell, '.', ", '_") ?? numberWith(cell, ',', ". '_")) !== undefined;
}

/** As `Array.some`, over the table's values. */
type SomeCell = (test: (cell: string) => boolean) => boolean;

/** Reads cells by the marks that the keys give, or else that the table's own cells prove. */
export class Notation {
  private readonly keys: TableKeys;
  private readonly delimiter: string;
  private readonly someCell: SomeCell;
  private marks?: { decimal: Mark; isUncertain: boolean };
  private hasGroups?: boolean;

  constructor(keys: TableKeys, delimiter: string, someCell: SomeCell) {
    this.keys = keys;
    this.delimiter = delimiter;
    this.someCell = someCell;
  }

  read(cell: string): Numeric | undefined {
    if (SHORT_INTEGER.test(cell)) return Number(cell);
    const { decimal, isUncertain } = (this.marks ??= this.findMarks());
    if (isUncertain && EITHER.test(withPlainSigns(cell))) return undefined;
    if (decimal === '.' && SHORT_FRACTION.test(cell)) return Number(cell);
    const plain = decimal === '.' ? plainNumber(cell) : undefined;
    if (plain !== undefined) return plain;
    const { thousands = '' } = this.keys;
    const other = otherMark(decimal);
    const isGrouped = cell.includes(other) && !thousands && (this.hasGroups ??= this.findGroups(decimal));
    return numberWith(cell, decimal, `'${thousands}${isGrouped ? other : ''}`);
  }

  /** Why `read` gave nothing, and what to do about it. */
  advice(cell: string): string | undefined {
    const mark = /[.,]/.exec(cell)?.[0];
    if (EITHER.test(withPlainSigns(cell))) {
      const [grouped, fraction] = [cell.replace(/[.,]/, ''), cell.replace(',', '.')];
      const remedy = this.marks?.isUncertain ? ` or decimal: "${mark}"` : '';
      return `which may be ${grouped} or ${fraction}. Add thousands: "${mark}"${remedy}, or write it plainly`;
    }
    if (PLAIN.test(cell) && !Number.isFinite(Number(cell.replace(/d/i, 'e')))) return 'which is too large for a double';
    if (!isNumber(cell)) return undefined;
    const grouping = /\d([ _])\d/.exec(cell)?.[1];
    if (grouping) return `which may be one number or several. Add thousands: "${grouping}", or check the delimiter`;
    return `but the table's decimal mark is "${this.marks?.decimal}". Write all its numbers in one way`;
  }

  private findMarks(): NonNullable<Notation['marks']> {
    const { decimal, thousands } = this.keys;
    const given = decimal ?? (thousands === '.' || thousands === ',' ? otherMark(thousands) : undefined);
    if (given) return { decimal: given, isUncertain: false };
    let [proof, hasComma, hasSmallInteger, hasLastZero] = ['', false, false, false];
    const isProven = this.someCell((written) => {
      const cell = (proof = withPlainSigns(written));
      hasSmallInteger ||= /^-?\d{1,3}$/.test(cell);
      if (!EITHER.test(cell)) return /[.,]/.test(cell) && isNumber(cell);
      hasComma ||= cell.includes(',');
      hasLastZero ||= cell.endsWith('0');
      return false;
    });
    if (isProven) return { decimal: numberWith(proof, '.', ", '_") === undefined ? ',' : '.', isUncertain: false };
    // Countries that use semicolons also group digits with points. And beside a plain 17, 2.500 may be 2500:
    // a program that pads fractions with zeros would have written 17.000.
    return { decimal: '.', isUncertain: hasComma || this.delimiter === ';' || (hasSmallInteger && hasLastZero) };
  }

  private findGroups(decimal: Mark): boolean {
    if (this.keys.decimal) return true;
    const other = otherMark(decimal);
    return this.someCell(
      (cell) =>
        cell.includes(other) && !EITHER.test(withPlainSigns(cell)) && numberWith(cell, decimal, other) !== undefined,
    );
  }
}
