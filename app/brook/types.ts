export const SCALARS = ['char', 'uchar', 'short', 'ushort', 'int', 'uint', 'float', 'double'] as const;
export type Scalar = (typeof SCALARS)[number];

/** A scalar is a vector of width 1. */
export interface Vector {
  kind: 'vector';
  scalar: Scalar;
  width: number;
}

export interface Struct {
  kind: 'struct';
  name: string;
  fields: { name: string; type: ValueType }[];
}

export type ValueType = Vector | Struct;
export type Type = ValueType | { kind: 'void' };

export const vector = (scalar: Scalar, width = 1): Vector => ({ kind: 'vector', scalar, width });
export const INT = vector('int');
export const VOID: Type = { kind: 'void' };

export const isFloating = ({ scalar }: Vector): boolean => scalar === 'float' || scalar === 'double';

export function nameOf(type: Type): string {
  if (type.kind === 'vector') return type.scalar + (type.width > 1 ? type.width : '');
  return type.kind === 'struct' ? type.name : 'void';
}

export const areSame = (a: Type, b: Type): boolean => a.kind === b.kind && nameOf(a) === nameOf(b);

/** A vector inside a value. `first` counts the scalars before it. */
export interface Leaf {
  path: string[];
  type: Vector;
  first: number;
}

export function leavesOf(type: Type): Leaf[] {
  const leaves: Leaf[] = [];
  let first = 0;
  const visit = (part: Type, path: string[]): void => {
    if (part.kind === 'struct') for (const field of part.fields) visit(field.type, [...path, field.name]);
    if (part.kind !== 'vector') return;
    leaves.push({ path, type: part, first });
    first += part.width;
  };
  visit(type, []);
  return leaves;
}

/** The scalars of a value, in order and with no padding. */
export function scalarsOf(type: Type): Scalar[] {
  return leavesOf(type).flatMap((leaf) => Array<Scalar>(leaf.type.width).fill(leaf.type.scalar));
}

/** The part of a struct's scalars that one of its fields holds. */
export function fieldOf<Item>({ fields }: Struct, name: string, scalars: Item[]): Item[] {
  const at = fields.findIndex((field) => field.name === name);
  const first = fields.slice(0, at).flatMap(({ type }) => scalarsOf(type)).length;
  return scalars.slice(first, first + scalarsOf(fields[at].type).length);
}

/** The type of an array that holds such values as plain numbers. A double holds any of the others. */
export function commonScalar(type: ValueType): Scalar {
  const [first, ...others] = scalarsOf(type);
  return others.every((scalar) => scalar === first) ? first : 'double';
}
