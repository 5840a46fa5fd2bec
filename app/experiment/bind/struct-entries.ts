// The fields that an experiment file gives, before the kernel has said what its struct holds.
import type { VectorType } from '../../arrays/elements.ts';
import type { Expression } from '../../expression/formula.ts';
import type { Numeric, Scope, Value } from '../../expression/index.ts';
import { unlessThrown } from '../../model/errors.ts';
import type { Place } from '../../model/experiments/experiment.ts';
import { Mistake, mistake } from '../../model/experiments/mistake.ts';
import { isMap } from '../file/maps.ts';
import type { SpecReader } from '../file/reader.ts';
import type { Path } from '../file/schema-issues.ts';
import type { StructSpec } from '../file/struct-format.ts';

/** Of a struct that is passed by value. The items of an array of structs have their numbers for names. */
export type GivenField = { name: string; place: Place } & (
  { type?: VectorType; values: Numeric[] } | { fields: GivenField[] }
);

type NumbersOf = (given: Expression | Expression[], path: Path, reader: SpecReader, scope: Scope) => Numeric[];

export function givenFields(
  struct: StructSpec,
  parent: Path,
  reader: SpecReader,
  scope: Scope,
  numbersOf: NumbersOf,
): GivenField[] {
  const numbers = (given: StructSpec[string], path: Path): Numeric[] => {
    if (isMap<StructSpec[string]>(given))
      throw mistake(reader.place(path), 'Give a number here, or a list of numbers.');
    return Array.isArray(given)
      ? given.flatMap((item, at) => numbers(item, [...path, at]))
      : numbersOf(given, path, reader, scope);
  };
  const fieldOf = (name: string, given: StructSpec[string], path: Path): GivenField => {
    const named = { name, place: reader.place(path) };
    if (Array.isArray(given) && given.flat(Infinity as 1).some(isMap))
      return { ...named, fields: given.map((item, at) => fieldOf(String(at), item, [...path, at])) };
    if (!isMap<StructSpec[string]>(given)) return { ...named, values: numbers(given, path) };
    const [[key, inner] = ['', ''], extra] = Object.entries(given);
    if (key === 'struct' && !extra && isMap<StructSpec[string]>(inner))
      return { ...named, fields: fieldsOf(inner, [...path, key]) };
    const type = extra ? null : unlessThrown(() => reader.type(key, path, scope), null, Mistake);
    return type
      ? { ...named, type, values: numbers(inner, [...path, key]) }
      : { ...named, fields: fieldsOf(given, path) };
  };
  const fieldsOf = (fields: StructSpec, path: Path): GivenField[] =>
    Object.entries(fields).map(([name, given]) => fieldOf(name, given, [...path, name]));
  return fieldsOf(struct, parent);
}

/** Under names such as `s.gain`, for expressions. */
export function namedValues(prefix: string, fields: GivenField[]): [string, Value][] {
  return fields.flatMap((field): [string, Value][] => {
    const name = `${prefix}.${field.name}`;
    if ('fields' in field) return namedValues(name, field.fields);
    const { values } = field;
    const lanes = [...'xyzw'].map((lane, at): [string, Value] => [`${name}.${lane}`, values[at] ?? values[0]]);
    return [
      [name, values.length === 1 ? values[0] : values],
      ...(values.length > 1 ? lanes.slice(0, values.length) : []),
    ];
  });
}
