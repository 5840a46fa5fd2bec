import { basename } from 'node:path';
import { unknownName } from '../model/errors.ts';
import { ELEMENT_ARRAYS, lanesOf, product } from '../workloads/elements.ts';
import { MAX_ERROR } from '../workloads/metrics.ts';
import { readerOf, type Reader } from '../workloads/numbers.ts';
import type { Checked, DeviceArrays, HostArrays, Unchecked } from '../workloads/workload.ts';
import { isArray, type ArrayArgument } from './arguments.ts';
import { requireSameSize, type TypedArray } from './arrays.ts';
import { compareArray, type Expected } from './compare.ts';
import type { DataFiles } from './data/data-file.ts';
import { elementwise, paddedReader } from './data/fills.ts';
import { narrow, type ArrayValue, type Scope } from './expression/index.ts';
import type { ExpectationSpec } from './format.ts';
import { mistake } from './mistake.ts';
import type { CaseProgram } from './program.ts';
import type { SpecReader } from './reader.ts';

type Arrays = Record<string, TypedArray>;

/** Without `read`, only a tolerance for the comparison with another kernel. */
export type Expectation = Partial<Expected>;

export const isOutput = ({ use }: TypedArray): boolean => use === 'out' || use === 'inout';

/** Made when first read, and rounded as the device's copy is. */
function initialContents({ type, shape, fill }: TypedArray): ArrayValue {
  const length = product(shape);
  let read: Reader | undefined;
  const make = (): Reader => {
    const data = new ELEMENT_ARRAYS[type](length);
    fill?.write(data, 0);
    return readerOf(type, data);
  };
  const at = (index: number): number | bigint => {
    const value = (read ??= make())(index);
    return typeof value === 'bigint' ? narrow(value) : value;
  };
  return { shape, length, at };
}

function expectationScope({ scope, args }: CaseProgram, arrays: Arrays): Scope {
  const scalars = [...args].flatMap(([name, argument]) =>
    argument.kind === 'scalar'
      ? [[name, argument.values.length === 1 ? argument.values[0] : argument.values] as const]
      : [],
  );
  const inputs = Object.entries(arrays).filter(([, { fill }]) => fill);
  return new Map([...scalars, ...scope, ...inputs.map(([name, array]) => [name, initialContents(array)] as const)]);
}

export function expectationsOf(
  reader: SpecReader,
  program: CaseProgram,
  arrays: Arrays,
  files: DataFiles,
): Map<string, Expectation> {
  const { scope } = program;
  const expectations = new Map<string, Expectation>();
  for (const [name, given] of Object.entries(reader.document.spec.expect ?? {})) {
    const path = ['expect', name];
    const array = Object.hasOwn(arrays, name) ? arrays[name] : undefined;
    // Macros may leave an argument out of this case.
    if (!array && program.args.get(name)?.kind.match(/buffer|image/)) continue;
    if (!array || array.use === 'in') {
      const outputs = Object.keys(arrays).filter((other) => isOutput(arrays[other]));
      throw mistake(reader.place(path, true), unknownName('output', name, outputs).message);
    }
    const spec: ExpectationSpec = typeof given === 'object' ? given : { value: given };
    const [rtol, atol] = (['rtol', 'atol'] as const).map((key) =>
      spec[key] === undefined ? undefined : reader.formula(spec[key], [...path, key]).amount(scope),
    );
    const file = reader.dataFile(spec, path, scope);
    let source: Expectation = {};
    if (file && spec.value !== undefined)
      throw mistake(file.place, `${name} is expected from both a file and a value. Keep one.`);
    if (file) {
      const data = files.read(file, array.type);
      requireSameSize(data, file, array);
      source = { read: paddedReader(data, array.vector, product(array.shape)), origin: basename(file.path) };
    } else if (spec.value !== undefined) {
      const formula = reader.formula(spec.value, [...path, 'value']);
      source = { read: elementwise(formula, expectationScope(program, arrays), name), origin: `"${formula.text}"` };
    }
    expectations.set(name, { ...source, rtol, atol });
  }
  return expectations;
}

export interface Checks {
  arrays: Arrays;
  expectations: Map<string, Expectation>;
  /** The kernel whose outputs the engine supplies, if there is one. */
  other: Pick<Expected, 'origin' | 'advice'> | null;
  /** What to say when nothing could be compared. */
  whyUnchecked: string;
  /** The language's own check of every output, if it has one. */
  own?: (device: DeviceArrays, expectations: Map<string, Expectation>) => Checked | Unchecked;
}

export function runChecks(
  { arrays, expectations, other, whyUnchecked, own }: Checks,
  device: DeviceArrays,
  reference: HostArrays,
): Checked | Unchecked {
  const notes: string[] = [];
  const skipped: string[] = [];
  const errors: number[] = [];
  let isEmpty = false;
  for (const [name, array] of Object.entries(arrays)) {
    const expectation = expectations.get(name);
    const output = reference.get(name);
    if (!isOutput(array) && !expectation?.read) continue;
    let expected: Expected;
    if (expectation?.read) expected = { origin: '', ...expectation, read: expectation.read };
    else if (other && output?.data.length === product(array.shape))
      expected = { ...expectation, ...other, output, read: readerOf(output.type, output.data) };
    else {
      skipped.push(name);
      continue;
    }
    const { error, unwritten, excused, total } = compareArray(device, name, array, expected);
    if (unwritten > 0) notes.push(`${unwritten} of the ${total} values of ${name} were written by neither kernel.`);
    if (excused > total / 100)
      notes.push(`${excused} small values of ${name} are far off, and passed only by the default atol. Set atol.`);
    // Two kernels that write nothing agree, and prove nothing. An untouched border is another matter.
    isEmpty ||= unwritten >= total / 2;
    errors.push(error);
  }
  const found = own?.(device, expectations);
  notes.push(...(found?.notes ?? []));
  if (found?.metrics) return { metrics: { [MAX_ERROR.id]: Math.max(found.metrics[MAX_ERROR.id], ...errors) }, notes };
  if (isEmpty) return { notes };
  // An input without const counts as an output, and agreeing on it alone proves nothing.
  const isIncomplete = skipped.some((name) => reference.has(name));
  if (errors.length === 0 || isIncomplete) {
    return {
      notes: [
        ...notes,
        isIncomplete ? `Not checked: ${skipped.join(', ')} has another size in ${other?.origin}.` : whyUnchecked,
      ],
    };
  }
  if (skipped.length > 0) notes.push(`Nothing checks ${skipped.join(' or ')}.`);
  return { metrics: { [MAX_ERROR.id]: Math.max(...errors) }, notes };
}

/** What can be known of the expectations where only a compiler can tell the arrays' types. */
export function preflightExpectations(reader: SpecReader, program: CaseProgram, files: DataFiles): void {
  const names = [...program.args.values()].filter(isArray).map(({ name }) => name);
  const scope = new Map([...[...program.args.keys()].map((name) => [name, 0] as const), ...program.scope]);
  for (const [name, given] of Object.entries(reader.document.spec.expect ?? {})) {
    const path = ['expect', name];
    if (!names.includes(name)) throw mistake(reader.place(path, true), unknownName('output', name, names).message);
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
