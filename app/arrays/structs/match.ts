// Finds one struct's fields in another: a NumPy record, or the same struct in another kernel.
import type { ElementType } from '../elements.ts';
import { allFieldsOf, fieldNamed, fieldsOf, isPadding } from './layout.ts';
import type { Column, Field, StructType } from './layout.ts';
import { overlap } from './ranges.ts';

export interface Match {
  /** Where the other struct has a field's numbers. */
  sourceOf: (field: Field) => Column | undefined;
  /** Those that it lacks, but for padding. */
  missing: Field[];
}

/** A vector of three may come as four, and any vector as a struct of its components. */
function namesake({ name, width, offsets }: Field, other: StructType): Column | undefined {
  const whole = fieldNamed(other, name);
  if (whole?.offsets.length === offsets.length) return whole;
  if (whole && width === 3 && 3 * whole.offsets.length === 4 * offsets.length)
    return { type: whole.type, offsets: whole.offsets.filter((_, at) => at % 4 < 3) };
  if (whole || width === 1) return undefined;
  const lanes = Array.from(
    { length: width },
    (_, lane) => fieldNamed(other, `${name}.${'xyzw'[lane]}`) ?? fieldNamed(other, `${name}.s${lane.toString(16)}`),
  );
  const isLane = (lane: Field | undefined): lane is Field =>
    lane?.type === lanes[0]?.type && lane?.offsets.length === offsets.length / width;
  if (!lanes.every(isLane)) return undefined;
  return { type: lanes[0].type, offsets: offsets.map((_, at) => lanes[at % width].offsets[Math.floor(at / width)]) };
}

export interface Scalar {
  type: ElementType;
  offset: number;
}

/** Each number of these fields, in the order of memory. */
export function scalarsIn(fields: Field[]): Scalar[] {
  return fields
    .flatMap(({ type, offsets }) => offsets.map((offset) => ({ type, offset })))
    .sort((a, b) => a.offset - b.offset);
}

function inOrder(own: Field[], others: Field[]): Map<number, Scalar> | undefined {
  const [ours, theirs] = [scalarsIn(own), scalarsIn(others)];
  return ours.length === theirs.length ? new Map(ours.map(({ offset }, at) => [offset, theirs[at]])) : undefined;
}

/** By name. Those left over on both sides go by their order, if they hold as many numbers. */
export function matchFields(own: StructType, other: StructType): Match {
  const named = allFieldsOf(own).filter((field) => namesake(field, other));
  const aliases = named.filter(({ isAlias }) => isAlias);
  const left = fieldsOf(own).filter((field) => !named.includes(field) && !aliases.some((each) => overlap(each, field)));
  if (left.length === 0) return { sourceOf: (field) => namesake(field, other), missing: [] };
  const used = new Set(named.flatMap((field) => namesake(field, other)?.offsets ?? []));
  const spare = fieldsOf(other).filter(({ offsets }) => !used.has(offsets[0]));
  const [wanted, offered] = [left, spare].map((fields) => fields.filter((field) => !isPadding(field)));
  const partners = inOrder(wanted, offered) ?? (offered.length > 0 ? inOrder(left, spare) : undefined);
  const renamed = ({ offsets, isAlias }: Field): Column | undefined => {
    const scalars = isAlias ? [] : offsets.flatMap((offset) => partners?.get(offset) ?? []);
    if (scalars.length < offsets.length || scalars.some(({ type }) => type !== scalars[0].type)) return undefined;
    return { type: scalars[0].type, offsets: scalars.map(({ offset }) => offset) };
  };
  return {
    sourceOf: (field) => namesake(field, other) ?? renamed(field),
    missing: wanted.filter((field) => !renamed(field)),
  };
}
