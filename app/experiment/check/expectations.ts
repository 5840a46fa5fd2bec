// What the `expect` of an experiment file asks of each output.
import { basename } from 'node:path';
import { lanesOf, product } from '../../arrays/elements.ts';
import { isReal, type Reader } from '../../arrays/numbers.ts';
import { hash32 } from '../../arrays/random.ts';
import type { Blocks } from '../../expression/blocks.ts';
import type { Formula } from '../../expression/formula.ts';
import { type ArrayValue, type Scope } from '../../expression/index.ts';
import { InputError, unknownName, unlessThrown } from '../../model/errors.ts';
import { mistake } from '../../model/experiments/mistake.ts';
import { lazy } from '../../model/lists.ts';
import { isArray, type ArrayArgument } from '../bind/arguments.ts';
import type { TypedArray } from '../bind/arrays.ts';
import { initialContents } from '../bind/fill-order.ts';
import { blockwise, elementwise, paddedReader, translationOf } from '../bind/fills.ts';
import { requireConvertible, requireSameSize } from '../bind/fit.ts';
import type { CaseProgram } from '../bind/program.ts';
import { holdsStructs, structContents } from '../bind/struct-arrays.ts';
import { namedValues } from '../bind/struct-entries.ts';
import { fieldwise } from '../bind/struct-fills.ts';
import type { DataFile, DataFiles } from '../file/data-files.ts';
import type { ExpectationSpec } from '../file/format.ts';
import type { SpecReader } from '../file/reader.ts';
import { expectedBlocks } from './expected-blocks.ts';
import { bufferIn, structsFromFile, targetOf } from './struct-expectations.ts';
import type { Expected } from './tolerance.ts';

type Arrays = Record<string, TypedArray>;

/** Without `read`, only a tolerance for the comparison with another kernel. */
export interface Expectation extends Partial<Expected> {
  /** Of an expression. */
  formula?: Formula;
}

export const isOutput = ({ use }: TypedArray): boolean => use === 'out' || use === 'inout';

/**
 * The size of an expression's terms is estimated from how much it changes when its inputs are perturbed by up to this
 * fraction. The fraction is large, so that a jump, as in `floor`, is small beside the change that it causes.
 */
const NUDGE = 2 ** -7;
/** With fewer tries, the perturbations might cancel in every one. */
const NUDGES = 12;

/** What a kernel's sum of so many terms may be off by, in roundings of the terms. */
const roundingsIn = (terms: number): number => 12 + 2 * Math.sqrt(terms);

const fieldsByValue = ({ args }: CaseProgram) =>
  [...args].flatMap(([id, argument]) => (argument.kind === 'struct' ? namedValues(id, argument.fields) : []));

/** For a field, `count` is how many numbers each struct has of it. */
function fromExpression(
  formula: Formula,
  program: CaseProgram,
  arrays: Arrays,
  name: string,
  count?: number,
): Expectation {
  const { scope, args } = program;
  const scalars = [...args].flatMap(([id, argument]) =>
    argument.kind === 'scalar'
      ? [[id, argument.values.length === 1 ? argument.values[0] : argument.values] as const]
      : [],
  );
  const inputs = Object.entries(arrays).flatMap(([id, array]) =>
    array.fill ? [{ id, isReal: isReal(array.type), contents: initialContents(array) }] : [],
  );
  let [reads, mostReads] = [0, 0];
  const scopeWith = (seed: number | null): Scope => {
    const seen = inputs.map(({ id, isReal, contents }, place): [string, ArrayValue] => {
      const array = arrays[id];
      const nudge = (value: number, index: number): number => {
        reads++;
        return value * (1 + (NUDGE * (hash32(index, 1 + (seed ?? 0) + place * NUDGES) | 0)) / 2 ** 31);
      };
      if (holdsStructs(array)) return [id, structContents(array, seed === null ? undefined : nudge)];
      if (seed === null || !isReal) return [id, contents];
      const at = (index: number): number => nudge(Number(contents.at(index)), index);
      return [id, { ...contents, at, numbers: { reader: () => at } }];
    });
    return new Map([...scalars, ...fieldsByValue(program), ...scope, ...seen]);
  };
  const cell = new Float64Array(1);
  const readerWith = (seed: number | null, blocksIn: (names: Scope) => Blocks | null): Reader => {
    const names = scopeWith(seed);
    if (count) return fieldwise(formula, names, name, count);
    const [interpret, blocks] = [elementwise(formula, names, name), lazy(() => blocksIn(names))];
    return (index) => {
      if (blocks()?.(cell, index)) return cell[0];
      reads = 0;
      return interpret(index);
    };
  };
  const blocks = lazy(() => {
    const translation = count ? null : translationOf(formula, scopeWith(null), name);
    // The text tells which array each of the translation's inputs is.
    const sources = inputs.map(({ id }) => [id, arrays[id].type, arrays[id].shape, arrays[id].fill?.key]);
    return translation && expectedBlocks(translation, product(arrays[name].shape), [name, formula.text, sources]);
  });
  const read = Object.assign(readerWith(null, blocks), { blocks });
  const nudged: Reader[] = [];
  const isWithinRounding = (index: number, difference: number, roundoff: number): boolean => {
    const value = Number(read(index));
    const explains = (_: unknown, seed: number): boolean => {
      reads = 0;
      const termSize =
        Math.abs(
          Number((nudged[seed] ??= readerWith(seed, (names) => blockwise(formula, names, name)))(index)) - value,
        ) / NUDGE;
      // A sum that is the same for every index is read only once.
      mostReads = Math.max(mostReads, reads);
      return termSize < Infinity && difference <= roundingsIn(mostReads) * roundoff * termSize;
    };
    // A nudged value may no longer be an index.
    return unlessThrown(() => Array.from({ length: NUDGES }).some(explains), false, InputError);
  };
  return {
    read,
    isWithinRounding,
    formula,
    isConstant: formula.names.length === 0,
    origin: `"${formula.text}"`,
  };
}

export function expectationFrom(file: DataFile, array: TypedArray, files: DataFiles): Expectation {
  if (holdsStructs(array)) return structsFromFile(file, array, files);
  const data = files.read(file, array.type);
  requireSameSize(data, file, array);
  // No kernel could be right, so the script has the mistake.
  if (file.made && !isReal(array.type)) requireConvertible(data, file, [array.type]);
  return { read: paddedReader(data, array.vector, product(array.shape)), origin: basename(file.path) };
}

export function expectationsOf(
  reader: SpecReader,
  program: CaseProgram,
  arrays: Arrays,
  files: DataFiles,
  deviceName?: string,
): Map<string, Expectation> {
  const { scope } = program;
  const expectations = new Map<string, Expectation>();
  for (const [name, given] of Object.entries(reader.document.spec.expect ?? {})) {
    const path = ['expect', name];
    const buffer = bufferIn(name);
    const whole = Object.hasOwn(arrays, buffer) ? arrays[buffer] : undefined;
    // Macros may leave an argument out of this case.
    if (!whole && program.args.get(buffer)?.kind.match(/buffer|image/)) continue;
    if (!whole || whole.use === 'in') {
      const outputs = Object.keys(arrays).filter((other) => isOutput(arrays[other]));
      throw mistake(reader.place(path, true), unknownName('output', buffer, outputs).message);
    }
    const spec: ExpectationSpec = typeof given === 'object' ? given : { value: given };
    const elsewhere = spec.elsewhere?.than === deviceName ? undefined : spec.elsewhere;
    const [rtol, atol] = (['rtol', 'atol'] as const).map((key) => {
      const [amount, ...keys] = elsewhere?.[key] === undefined ? [spec[key], key] : [elsewhere[key], 'elsewhere', key];
      return amount === undefined ? undefined : reader.formula(amount, [...path, ...keys]).amount(scope);
    });
    const file = reader.dataFile(spec, path, scope);
    const { array, count } = targetOf(name, whole, reader.place(path, true), (file ?? spec.value) !== undefined);
    let source: Expectation = {};
    if (file && spec.value !== undefined)
      throw mistake(file.place, `${name} is expected from both a file and a value. Keep one.`);
    if (file) {
      source = expectationFrom(file, array, files);
    } else if (spec.value !== undefined) {
      source = fromExpression(reader.formula(spec.value, [...path, 'value']), program, arrays, name, count);
    }
    expectations.set(name, { ...source, rtol, atol, isUnordered: spec.unordered });
  }
  return expectations;
}

/** What can be known of the expectations where only a compiler can tell the arrays' types. */
export function preflightExpectations(reader: SpecReader, program: CaseProgram, files: DataFiles): void {
  const names = [...program.args.values()].filter(isArray).map(({ name }) => name);
  const scope = new Map([
    ...[...program.args.keys()].map((name) => [name, 0] as const),
    ...fieldsByValue(program),
    ...program.scope,
  ]);
  for (const [name, given] of Object.entries(reader.document.spec.expect ?? {})) {
    const path = ['expect', name];
    if (!names.includes(bufferIn(name)))
      throw mistake(reader.place(path, true), unknownName('output', bufferIn(name), names).message);
    const spec: ExpectationSpec = typeof given === 'object' ? given : { value: given };
    const file = reader.dataFile(spec, path, program.scope);
    const argument = program.args.get(name);
    const { type, shape }: Partial<ArrayArgument> = argument && isArray(argument) ? argument : {};
    const data = file && files.read(file, type?.element ?? 'uchar');
    if (file && data && type && shape) {
      requireSameSize(data, file, { vector: type, shape: type.width > 1 ? [...shape, lanesOf(type)] : shape });
    }
    if (spec.value !== undefined) elementwise(reader.formula(spec.value, [...path, 'value']), scope, name);
  }
}
