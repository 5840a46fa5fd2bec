import { formatCount } from '../../model/format.ts';

const NUMBERS = ['zero', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine'];
const ORDINALS = ['', '', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth', 'ninth'];
const ENDINGS: Record<string, string> = { one: 'st', two: 'nd', few: 'rd' };

export const numberWord = (count: number): string => NUMBERS[count] ?? formatCount(count);

export const counted = (count: number, noun: string): string => `${numberWord(count)} ${noun}${count === 1 ? '' : 's'}`;

export function ordinal(count: number): string {
  const ending = ENDINGS[new Intl.PluralRules('en-US', { type: 'ordinal' }).select(count)] ?? 'th';
  return ORDINALS[count] ?? `${numberWord(count)}${ending}`;
}
