import type { Place } from '../../model/experiments/experiment.ts';
import { BrookError } from '../error.ts';
import { isIndexed, type Expression } from '../tree.ts';
import { areSame, INT, isFloating, nameOf, SCALARS, vector, type Type, type Vector } from '../types.ts';

export function literal(value: number, type: Vector, place: Place): Expression {
  return { kind: 'literal', value, type, place };
}

function requireValue(value: Expression): void {
  if (value.kind === 'variable' && isIndexed(value.variable))
    throw new BrookError(value.place, `${value.variable.name} is a whole stream. Give it an index.`);
}

export function vectorOf(value: Expression): Vector {
  requireValue(value);
  if (value.type.kind === 'vector') return value.type;
  throw new BrookError(value.place, `Expected a number or a vector, but this is ${nameOf(value.type)}.`);
}

export function swizzle(of: Expression, lanes: number[], place = of.place): Expression {
  const { scalar, width } = vectorOf(of);
  const type = vector(scalar, lanes.length);
  if (lanes.length === width && lanes.every((lane, at) => lane === at)) return of;
  if (width === 1) return { kind: 'broadcast', of, type, place };
  if (of.kind === 'swizzle')
    return swizzle(
      of.of,
      lanes.map((lane) => of.lanes[lane]),
      place,
    );
  return { kind: 'swizzle', of, lanes, type, place };
}

/** Converts as an assignment does. A wider vector gives its first components, as in Cg. */
export function convert(value: Expression, type: Type): Expression {
  requireValue(value);
  const { type: from, place } = value;
  if (areSame(from, type)) return value;
  if (from.kind !== 'vector' || type.kind !== 'vector' || (from.width < type.width && from.width > 1))
    throw new BrookError(place, `Expected ${nameOf(type)}, but this is ${nameOf(from)}.`);
  if (from.width > type.width) return convert(swizzle(value, [0, 1, 2].slice(0, type.width)), type);
  if (from.width < type.width) return { kind: 'broadcast', of: convert(value, vector(type.scalar)), type, place };
  const isExact =
    value.kind === 'literal' &&
    (isFloating(type) ? Math.fround(value.value) === value.value : type.scalar === 'uint' && !isFloating(from));
  return isExact ? literal(value.value, type, place) : { kind: 'convert', of: value, type, place };
}

export function cast(value: Expression, type: Type, place: Place): Expression {
  return convert({ ...value, place }, type);
}

/** C's usual conversions, for each component. A scalar goes with any width. */
export function commonType(values: Expression[], place: Place, least: Vector['scalar'] = 'int'): Vector {
  const types = values.map(vectorOf);
  const width = Math.max(...types.map((type) => type.width));
  if (types.some((type) => type.width !== 1 && type.width !== width))
    throw new BrookError(place, `These have different widths: ${types.map(nameOf).join(' and ')}.`);
  const rank = Math.max(...[least, ...types.map(({ scalar }) => scalar)].map((scalar) => SCALARS.indexOf(scalar)));
  return vector(SCALARS[rank], width);
}

/** 1 or 0 in each component. */
export function comparedWithZero(value: Expression, operator: '==' | '!='): Expression {
  const { place } = value;
  if (operator === '!=' && (value.kind === 'compare' || value.kind === 'logical')) return value;
  const type = commonType([value], place);
  const [left, right] = [convert(value, type), convert(literal(0, INT, place), type)];
  return { kind: 'compare', operator, left, right, type: vector('int', type.width), place };
}

/** A value as a condition. For a vector, only x counts. */
export function truth(value: Expression): Expression {
  return comparedWithZero(swizzle(value, [0]), '!=');
}
