// An experiment computes a define that reads as an expression, and Python's 7/2 is not C's. This tells which are safe.
import { ExperimentDocument } from '../../experiment/file/document.ts';
import { Settings } from '../../experiment/file/settings.ts';
import { formatValue } from '../../expression/index.ts';
import { InputError, unlessThrown } from '../../model/errors.ts';

export type Define = number | string;

const spelt = (value: string): Define =>
  String(Number(value)) === value && Number.isSafeInteger(Number(value)) ? Number(value) : value;

/** Small hexadecimal numbers have the type of their decimal spelling. */
const isSame = (given: string, got: string): boolean =>
  given === got || (/^0x[\da-f]{1,7}$/i.test(given) && String(Number(given)) === got);

/** What the compiler would get for each. */
function asPassed(defines: Record<string, Define>): Map<string, string> {
  const document = new ExperimentDocument('', JSON.stringify({ source: '', defines }));
  const settings = new Settings(document, () => () => undefined);
  const { scope, floats } = settings.namesFor(
    Object.fromEntries(settings.axes.map(({ name, choices }) => [name, [...choices.keys()][0]])),
  );
  const plain = settings.axes.filter(({ choices }) => choices.size === 1);
  return new Map(plain.map(({ name }) => [name, formatValue(scope.get(name) as string, floats.has(name))]));
}

/** Those of the macros that reach the compiler unchanged from an experiment's `defines`. */
export function safeDefines(macros: [string, string][]): Record<string, Define> {
  const names = new Set(macros.map(([name]) => name));
  const isSafe = ([name, value]: [string, string]): boolean => {
    // Beside another define that it names, it could be computed from that one.
    if ((value.match(/[A-Za-z_]\w*/g) ?? []).some((word) => names.has(word))) return false;
    const got = unlessThrown(() => asPassed({ [name]: spelt(value) }).get(name), undefined, InputError);
    return got !== undefined && isSame(value, got);
  };
  return Object.fromEntries(macros.filter(isSafe).map(([name, value]) => [name, spelt(value)]));
}

export const defineLine = ([name, value]: [string, string]): string =>
  `#define ${name} ${value.replaceAll('\n', ' ')}`.trim();
