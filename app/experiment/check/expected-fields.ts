// Finds what each field of an output of structs is compared with.
import { ELEMENT_ARRAYS, elementBytes, product } from '../../arrays/elements.ts';
import { isReal, readerOf } from '../../arrays/numbers.ts';
import { gather } from '../../arrays/structs/columns.ts';
import {
  allFieldsOf,
  asCompared,
  fieldNamed,
  fieldsOf,
  lanesIn,
  overlap,
  wordIndex,
  wordOf,
} from '../../arrays/structs/layout.ts';
import type { Column, Field, StructType } from '../../arrays/structs/layout.ts';
import { matchFields } from '../../arrays/structs/match.ts';
import type { HostArray } from '../../plan/workload.ts';
import type { TypedArray } from '../bind/arrays.ts';
import { countOf, wordIn, type StructArray } from '../bind/struct-arrays.ts';
import type { Expectation } from './expectations.ts';
import { isImageOf, numbersAsFields } from './struct-expectations.ts';
import type { Expected } from './tolerance.ts';

export interface ExpectedField {
  field: Field;
  /** Made only when its turn comes, since it may hold a whole column. Undefined where nothing says what is right. */
  expected: () => Expected | undefined;
}

type Other = Pick<Expected, 'origin' | 'advice' | 'verb'> & { output: HostArray };

export const namesFieldsOf = (name: string, expectations: Map<string, Expectation>): boolean =>
  [...expectations].some(([key, { read }]) => read && key.startsWith(`${name}.`));

function columnIn({ data, unwritten }: HostArray, struct: StructType, column: Column): HostArray {
  const flags = unwritten && gather(unwritten, struct, column);
  const [bytes, size] = [flags && new Uint8Array(flags.buffer), elementBytes(column.type)];
  let partly: Uint8Array | undefined;
  for (let at = bytes?.indexOf(1) ?? -1; bytes && at >= 0; at = bytes.indexOf(1, at + 1))
    (partly ??= new Uint8Array(bytes.length / size))[Math.floor(at / size)] = 1;
  return { type: column.type, data: gather(data, struct, column), unwritten: partly };
}

/** The other kernel's output may hold structs of another layout, or plain numbers. */
function outputColumns(
  array: StructArray,
  output: HostArray,
): (field: Field) => Pick<Expected, 'read' | 'output'> | undefined {
  const { struct, data, type, unwritten } = output;
  const from = (column: HostArray): Pick<Expected, 'read' | 'output'> => ({
    output: column,
    read: readerOf(column.type, column.data),
  });
  if (struct) {
    if (data.length / struct.bytes !== countOf(array)) return () => undefined;
    const { sourceOf } = matchFields(array.struct, struct);
    return (field) => {
      const source = sourceOf(field);
      const isBits = field.isMixed && source && elementBytes(source.type) === elementBytes(field.type);
      return source && from(columnIn(output, struct, isBits ? { ...source, type: field.type } : source));
    };
  }
  const plain = { type, length: data.length, read: readerOf(type, data), stored: data };
  if (isImageOf(array, plain)) {
    const size = elementBytes(type);
    const bytes =
      unwritten && Uint8Array.from({ length: data.byteLength }, (_, at) => unwritten[Math.floor(at / size)]);
    return (field) => from(columnIn({ ...output, unwritten: bytes }, array.struct, field));
  }
  const numbers = numbersAsFields(array, plain);
  return (field) => {
    const read = numbers?.(field);
    return read && { read };
  };
}

/** Another kernel's structs, for an output of plain numbers. */
export function asPlain(output: HostArray | undefined, { shape, type: own }: TypedArray): HostArray | undefined {
  if (!output?.struct) return output;
  const { struct, data, unwritten } = output;
  const type = product(shape) * elementBytes(own) === data.length && wordOf(struct) === 'float' ? own : wordOf(struct);
  if (struct.bytes % elementBytes(type) !== 0) return { type: own, data: new ELEMENT_ARRAYS[own](0) };
  const offsets = Array.from({ length: struct.bytes / elementBytes(type) }, (_, at) => at * elementBytes(type));
  return columnIn({ type, data, unwritten }, struct, { type, offsets });
}

/** The fields that `expect` names stand for all that they overlap: a vector's other components, or a union. */
function fieldsToCompare(struct: StructType, named: Field[]): Field[] {
  const parts = fieldsOf(struct).flatMap((field) =>
    named.some(({ name }) => name.startsWith(`${field.name}.`)) ? lanesIn(field) : field,
  );
  const rest = parts.filter((field) => !named.some((each) => overlap(each, field)));
  return [...named, ...rest].sort((a, b) => a.offsets[0] - b.offsets[0]);
}

export function expectedFields(
  name: string,
  array: StructArray,
  expectations: Map<string, Expectation>,
  other: Other | undefined,
  comparesBits = true,
): ExpectedField[] {
  const { struct } = array;
  const whole = expectations.get(name);
  const named = [...expectations].flatMap(([key, entry]) => {
    const field = key.startsWith(`${name}.`) && fieldNamed(struct, key.slice(name.length + 1));
    return field ? { field, entry } : [];
  });
  const hasReals = allFieldsOf(struct).some(({ type }) => isReal(type));
  const fromOther = other && outputColumns(array, other.output);

  /** The nearest entry counts. One for several fields is meant for the floating-point ones, if there are any. */
  const toleranceOf = (field: Field, own?: Expectation): Pick<Expected, 'rtol' | 'atol'> => {
    const steps = `${name}.${field.name}`.split('.');
    const outer =
      isReal(field.type) || !hasReals ? steps.map((_, at) => expectations.get(steps.slice(0, at).join('.'))) : [];
    const entries = [own, ...outer.toReversed()];
    return {
      rtol: entries.find((each) => each?.rtol !== undefined)?.rtol,
      atol: entries.find((each) => each?.atol !== undefined)?.atol,
    };
  };
  const fromWhole = (field: Field): Expectation | undefined => {
    if (!whole?.read) return undefined;
    if (whole.fields) return { origin: whole.origin, read: whole.fields(field) };
    const { read, isWithinRounding } = whole;
    const indexOf = wordIndex(struct, field, wordIn(array));
    return {
      ...whole,
      read: (index) => read(indexOf(index)),
      isWithinRounding: isWithinRounding && ((index, ...rest) => isWithinRounding(indexOf(index), ...rest)),
    };
  };

  return fieldsToCompare(
    struct,
    named.map(({ field }) => field),
  ).map((listed) => {
    const own = named.find((each) => each.field === listed)?.entry;
    const field = comparesBits && !own && !whole?.read ? asCompared(listed) : listed;
    const expected = (): Expected | undefined => {
      const given = own?.read ? own : fromWhole(field);
      const tolerance = toleranceOf(field, own);
      if (given?.read) return { origin: '', ...given, read: given.read, ...tolerance };
      const column = fromOther?.(field);
      if (!other || !column) return undefined;
      const advice = `It is in a union, so its bits were compared. To compare one member, name it under expect, as in ${name}.${field.name}: { rtol: 1e-4 }.`;
      return { ...other, output: undefined, ...column, ...tolerance, ...(field !== listed && { advice }) };
    };
    return { field, expected };
  });
}
