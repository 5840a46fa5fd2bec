// The bytes of a struct that is passed by value.
import { elementBytes, lanesOf, product, vectorBytes } from '../../arrays/elements.ts';
import { isReal } from '../../arrays/numbers.ts';
import { allFieldsOf, fieldsOf, isPadding, isStruct } from '../../arrays/structs/layout.ts';
import type { Member, StructType } from '../../arrays/structs/layout.ts';
import { scalarsIn } from '../../arrays/structs/match.ts';
import { structLayout, type Size } from '../../c/layout.ts';
import type { Numeric } from '../../expression/index.ts';
import { unknownName } from '../../model/errors.ts';
import type { Place } from '../../model/experiments/experiment.ts';
import { Mistake, mistake } from '../../model/experiments/mistake.ts';
import { listOf } from '../../model/wording.ts';
import type { TypedParameter } from '../../plan/workload.ts';
import { encodeVectors, typeName } from './by-value.ts';
import type { GivenField } from './struct-entries.ts';

type Leaf = Extract<GivenField, { values: Numeric[] }>;

/** The file's names or nesting are not the struct's. */
class OtherNames extends Mistake {
  constructor(place: Place, message: string) {
    super(mistake(place, message).problems);
  }
}

const leavesOf = (fields: GivenField[]): Leaf[] =>
  fields.flatMap((field) => ('fields' in field ? leavesOf(field.fields) : field));

/** Writes fields where the compiler has them, by their names. */
class StructWriter {
  readonly data: Uint8Array;
  private readonly isGiven: Uint8Array;
  private readonly struct: StructType;

  constructor(struct: StructType, fields: GivenField[]) {
    this.struct = struct;
    [this.data, this.isGiven] = [new Uint8Array(struct.bytes), new Uint8Array(struct.bytes)];
    this.members(struct, 0, fields);
  }

  /** One member is enough for a union. */
  get missing(): string[] {
    return fieldsOf(this.struct)
      .filter((field) => !isPadding(field) && !field.offsets.some((offset) => this.isGiven[offset]))
      .map(({ name }) => name);
  }

  private members({ members }: StructType, start: number, fields: GivenField[]): void {
    for (const field of fields) {
      const [name, ...inner] = field.name.split('.');
      const member = members.find((each) => each.name === name);
      const names = members.map((each) => each.name);
      if (!member) throw new OtherNames(field.place, unknownName('field', name, names).message);
      const given =
        inner.length > 0 ? { name, place: field.place, fields: [{ ...field, name: inner.join('.') }] } : field;
      this.member(member, start + member.offset, given);
    }
  }

  private member(member: Member, start: number, given: GivenField): void {
    const { name, type, extents, stride } = member;
    const { place } = given;
    const count = product(extents);
    if ('values' in given) {
      if (!isStruct(type)) return this.numbers(member, type, start, given);
      const example = `${name}: { ${type.members[0]?.name}: 1 }`;
      throw new OtherNames(place, `${name} is a struct, so give its fields, as in ${example}.`);
    }
    const { fields } = given;
    if (fields.length === 0) return;
    if (!isStruct(type)) {
      const components = { bytes: stride, members: lanesOfVector(type, fields) };
      if (extents.length === 0 && type.width > 1) return this.members(components, start, fields);
      throw new OtherNames(place, `${name} is ${typeName(type)}, and has no ${fields[0].name}. Give just its value.`);
    }
    if (fields[0].name !== '0') {
      for (let at = 0; at < count; at++) this.members(type, start + at * stride, fields);
      return;
    }
    // One flat list may stand for an array of several extents.
    const isFlat = fields.length === count && extents[0] !== count;
    if (!isFlat && fields.length !== extents[0])
      throw mistake(place, `${name} has ${extents[0] ?? 1} structs, not ${fields.length}.`);
    const item = { ...member, extents: isFlat ? [] : extents.slice(1) };
    fields.forEach((field, at) => this.member(item, start + (at * count * stride) / fields.length, field));
  }

  private numbers(member: Member, type: Exclude<Member['type'], StructType>, start: number, given: Leaf): void {
    const { name, extents, stride, isBool } = member;
    const [count, { element, width }, size] = [product(extents), type, elementBytes(type.element)];
    if (given.type && given.type.width > count * lanesOf(type))
      throw new OtherNames(given.place, `${name} is ${typeName(type)}, not ${typeName(given.type)}.`);
    const each = given.values.length === count * lanesOf(type) ? lanesOf(type) : width;
    if (given.values.length !== 1 && given.values.length !== count * each) {
      const wanted = count * width === 1 ? 'one number' : `${count * width} numbers, or one for all`;
      throw new OtherNames(given.place, `${name} takes ${wanted}, not ${given.values.length}.`);
    }
    const values = isBool ? given.values.map((value) => Number(Number(value) !== 0)) : given.values;
    // A file may give an integer's bits with the other sign.
    const isAlike =
      given.type && !isReal(element) && !isReal(given.type.element) && elementBytes(given.type.element) === size;
    const bytes = encodeVectors(
      { element: isAlike && given.type ? given.type.element : element, width: 1 },
      values,
      given.place,
    );
    for (let at = 0; at < count * width; at++) {
      const [item, lane] = [Math.floor(at / width), at % width];
      const from = values.length === 1 ? 0 : (item * each + lane) * size;
      const to = start + item * stride + lane * size;
      this.data.set(bytes.subarray(from, from + size), to);
      this.isGiven.fill(1, to, to + size);
    }
  }
}

/** A vector as a struct of its components, under the names that `fields` use for them. */
function lanesOfVector({ element, width }: Exclude<Member['type'], StructType>, fields: GivenField[]): Member[] {
  const stride = elementBytes(element);
  return Array.from({ length: width }, (_, lane) => ({
    name: width > 4 || fields[0].name.startsWith('s') ? `s${lane.toString(16)}` : 'xyzw'[lane],
    offset: lane * stride,
    extents: [],
    stride,
    type: { element, width: 1 },
  }));
}

function layOut(fields: GivenField[], isPacked: boolean): Size & { data: Uint8Array } {
  const parts = fields.map((field) => {
    if ('fields' in field) return layOut(field.fields, isPacked);
    const { type = { element: 'int', width: 1 }, values, place } = field;
    const data = encodeVectors(type, values, place);
    return { data, bytes: data.length, alignment: isPacked ? 1 : vectorBytes(type) };
  });
  const { bytes, alignment, offsets } = structLayout(parts);
  const data = new Uint8Array(bytes);
  parts.forEach((part, at) => data.set(part.data, offsets[at]));
  return { data, bytes, alignment };
}

/** Where the file's numbers have the sizes of the struct's own, each goes to the compiler's place for it. */
function atKnownOffsets(leaves: Leaf[], struct: StructType): Uint8Array | null {
  const places = scalarsIn(allFieldsOf(struct).filter(({ isAlias }) => !isAlias));
  const numbers = leaves.flatMap(({ type = { element: 'int', width: 1 }, values, place }) =>
    (values.length === 1 ? Array<Numeric>(type.width).fill(values[0]) : values).map((value) =>
      encodeVectors({ ...type, width: 1 }, [value], place),
    ),
  );
  if (numbers.length !== places.length || numbers.some(({ length }, at) => length !== elementBytes(places[at].type)))
    return null;
  const data = new Uint8Array(struct.bytes);
  numbers.forEach((bytes, at) => data.set(bytes, places[at].offset));
  return data;
}

/** For fields that all have types. The compiler's size tells whether the struct is packed. */
function inOrder(fields: GivenField[], { struct, bytes }: TypedParameter): Uint8Array | undefined {
  const layouts = [false, true].map((isPacked) => layOut(fields, isPacked).data);
  return (struct && atKnownOffsets(leavesOf(fields), struct)) ?? layouts.find(({ length }) => length === bytes);
}

/** By name. Fields with types whose names are not the struct's go in their order. */
export function encodeStruct(fields: GivenField[], parameter: TypedParameter, place: Place): Uint8Array {
  const { name, struct, bytes, whyOpaque = 'it is no struct' } = parameter;
  const untyped = leavesOf(fields).find(({ type }) => !type);
  if (!struct) {
    const example = `${untyped?.name}: { float: 1.5 }`;
    if (untyped)
      throw mistake(
        untyped.place,
        `Weir cannot read the fields of ${name}, since ${whyOpaque}. List them in order, each with its type, as in ${example}.`,
      );
    const data = inOrder(fields, parameter);
    if (data) return data;
    throw mistake(
      place,
      `These fields take ${layOut(fields, false).bytes} bytes, and the kernel's struct takes ${bytes}. List every field, in order, with its own type.`,
    );
  }
  const ordered = untyped ? undefined : inOrder(fields, parameter);
  try {
    const { data, missing } = new StructWriter(struct, fields);
    // With types, a file may leave out what lies in the padding of its own fields.
    if (missing.length === 0 || ordered) return data;
    throw mistake(place, `${name} has no value for ${listOf(missing)}. Give every field of its struct.`);
  } catch (error) {
    if (ordered && error instanceof OtherNames) return ordered;
    throw error;
  }
}
