// What the flags settle, which the guesses must then fit.
import { dataFileKeys } from '../../arrays/files/keys.ts';
import { evaluate, ExpressionError } from '../../expression/index.ts';
import { unlessThrown } from '../../model/errors.ts';
import type { Place } from '../../model/experiments/experiment.ts';
import type { Flag } from '../../model/flags.ts';
import { asList } from '../../model/lists.ts';
import type { DataFile } from '../file/data-files.ts';
import { canBeValue, entryOf, groupShape, type FlagEntry } from '../file/flags.ts';
import { GROUP_NAMES } from '../file/numeric-names.ts';

export interface Given {
  kernel?: string;
  kernelPlace?: Place;
  folders: string[];
  /** The value of each that the guess is made for. */
  macros: Record<string, string>;
  /** The values, in rising order, of the macros that have several whole numbers. */
  sweeps: Record<string, number[]>;
  /** The axes that are set, other than sizes. */
  axes: string[];
  files: DataFile[];
  /** The names of all arguments. */
  args: string[];
  /** The scalars that come to a number by themselves. */
  numbers: Record<string, number>;
  /** The other scalars, which follow the sizes or the source's macros. */
  formulas: Record<string, string>;
  global?: string[];
  local?: string[];
}

/** A smaller number is too easily taken for one that the kernel spells out, and 1 leaves no trace at all. */
const LEAST_TELLING = 4;

/** The value that the guess is made for, of a list in rising order. */
export const tellingValue = (values: number[]): number =>
  values.find((value) => value >= LEAST_TELLING) ?? values[values.length - 1];

/** Of a list, the first. */
function numberOf(text: string, names: Record<string, number>): number | undefined {
  const [value] = asList(unlessThrown(() => evaluate(text, names), undefined, ExpressionError));
  return typeof value === 'number' || typeof value === 'bigint' ? Number(value) : undefined;
}

/** Extents that no launch can have are for the experiment to refuse. */
function sound(extents: string[] | undefined): string[] | undefined {
  const isCount = (text: string): boolean => {
    const number = numberOf(text, {}) ?? 1;
    return Number.isSafeInteger(number) && number >= 1;
  };
  return extents && extents.length <= 3 && extents.every(isCount) ? extents : undefined;
}

/** Where one macro lists whole work-groups, the guess is made for the first that has a shape. */
function groupOf(extents: string[] | undefined, defines: FlagEntry[]): string[] | undefined {
  const listed = asList(defines.findLast(({ name }) => name === extents?.join())?.value);
  if (!listed.some((each) => each === 'auto' || groupShape(each))) return extents;
  const first = listed.find((each) => each !== 'auto') as string | number | undefined;
  return first === undefined ? undefined : (groupShape(first) ?? [first]).map(String);
}

export function givenBy(flags: Flag[] = []): Given {
  const entries = flags.map(entryOf);
  const all = (key: string): FlagEntry[] => entries.filter((entry) => entry.key === key);
  const last = (key: string): string[] | undefined => (all(key).at(-1)?.value as unknown[] | null)?.map(String);
  const given: Given = {
    kernel: all('kernel').at(-1)?.value as string | undefined,
    kernelPlace: all('kernel').at(-1)?.place,
    folders: all('include').map(({ value }) => String(value)),
    macros: {},
    sweeps: {},
    axes: [],
    files: [],
    args: all('args').map(({ name = '' }) => name),
    numbers: {},
    formulas: {},
    global: sound(last('global')) ?? sound(last('grid'))?.map((blocks, axis) => `(${blocks}) * ${GROUP_NAMES[axis]}`),
    local: sound(groupOf(last('local') ?? last('block'), all('defines'))),
  };
  // CUDA's dim3 fills itself up with 1.
  const { global, local = [] } = given;
  if (global && (last('grid') ?? last('block'))) global.push(...GROUP_NAMES.slice(global.length, local.length));
  const known: Record<string, number> = {};
  for (const { name = '', value } of all('defines')) {
    const numbers = asList(value).map((each) => numberOf(String(each), known) ?? NaN);
    const isSwept = numbers.length > 1 && numbers.every(Number.isSafeInteger) && !asList(value).join().includes('.');
    if (isSwept) given.sweeps[name] = numbers.toSorted((a, b) => a - b);
    else Reflect.deleteProperty(given.sweeps, name);
    const text = String(isSwept ? tellingValue(given.sweeps[name]) : asList(value).at(0));
    const number = numberOf(text, known);
    if (number !== undefined) known[name] = number;
    // Python's operators mean nothing to a compiler.
    given.macros[name] = number !== undefined && /\*\*|\/\/|\w\(|\[/.test(text) ? String(number) : text;
  }
  const scalars = new Map(all('args').map((entry) => [entry.name ?? '', entry]));
  for (const [name, { value, place }] of scalars) {
    const { file, ...keys } = dataFileKeys.safeParse(value).data ?? {};
    if (file) given.files.push({ path: file, name, keys, place });
  }
  // A scalar may use one that comes after it.
  for (const [name, entry] of [...scalars, ...scalars]) {
    const { value } = entry;
    if (typeof value !== 'string' && typeof value !== 'number') continue;
    const number = canBeValue(entry) ? numberOf(String(value), known) : undefined;
    if (number === undefined) given.formulas[name] = String(value);
    else {
      given.numbers[name] = known[name] = number;
      Reflect.deleteProperty(given.formulas, name);
    }
  }
  return given;
}
