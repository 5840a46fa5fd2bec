import { ELEMENT_ARRAYS } from '../../arrays/elements.ts';
import type { Variable } from '../../brook/tree.ts';
import { leavesOf, nameOf, scalarsOf } from '../../brook/types.ts';
import type { Numeric } from '../../expression/index.ts';
import { mistake } from '../../model/experiments/mistake.ts';
import type { CaseArgument } from '../bind/arguments.ts';
import { encodeVector } from '../bind/by-value.ts';
import type { GivenField } from '../bind/struct-entries.ts';

/** By name where the names are the struct's, and else in their order. */
function flattened(fields: GivenField[], type: Variable['type'] | undefined): Numeric[] {
  const declared = type && 'fields' in type ? type.fields : [];
  const named = declared.flatMap(({ name }) => fields.filter((field) => field.name === name));
  return (named.length === fields.length ? named : fields).flatMap((field) => {
    const own = declared.find(({ name }) => name === field.name)?.type;
    if ('fields' in field) return flattened(field.fields, own);
    const width = field.type?.width ?? (own ? scalarsOf(own).length : 1);
    return field.values.length === 1 ? Array<Numeric>(width).fill(field.values[0]) : field.values;
  });
}

/** The scalars of a uniform, rounded as the device gets them. One number stands for all. */
export function uniformFor(argument: CaseArgument, { name, type }: Variable): number[] {
  const { place } = argument;
  if (argument.kind !== 'scalar' && argument.kind !== 'struct')
    throw mistake(
      place,
      `The kernel's ${name} is one ${nameOf(type)}, not a stream. Give a number, or a list of them.`,
    );
  const given = argument.kind === 'scalar' ? argument.values : flattened(argument.fields, type);
  const count = scalarsOf(type).length;
  if (given.length !== 1 && given.length !== count)
    throw mistake(
      place,
      `The kernel's ${name} is ${nameOf(type)}, which takes ${count === 1 ? 'one number' : `${count} numbers`}, not ${given.length}.`,
    );
  return leavesOf(type).flatMap(({ first, type: { scalar, width } }) => {
    const { buffer } = encodeVector(
      { element: scalar, width },
      given.length === 1 ? given : given.slice(first, first + width),
      place,
    );
    return [...new ELEMENT_ARRAYS[scalar](buffer as ArrayBuffer, 0, width)];
  });
}
