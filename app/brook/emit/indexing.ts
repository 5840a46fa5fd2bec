// Gathers, scatters and shared arrays.
import { Unsupported } from '../../model/errors.ts';
import { isImageLayout } from '../../model/workloads/layouts.ts';
import type { Variable } from '../tree.ts';
import type { Vector } from '../types.ts';
import type { Library } from './library.ts';
import { handleOf, type Memory } from './memory.ts';
import { declaredTypeName, variableName } from './names.ts';

const AXES = ['x', 'y', 'z'];

/** A float index is floor(index + 0.25). A negative index or a NaN becomes -1. */
export function wholeIndex(index: string, { scalar }: Vector, library: Library): string {
  if (scalar === 'int') return index;
  const name = library.helper('int', `index_from_${scalar}`, [`${scalar} index`], () => [
    'index += 0.25f;',
    'return index >= 0 ? (index < 2.147e9f ? (int)index : 2147483647) : -1;',
  ]);
  return `${name}(${index})`;
}

function inShared(array: Variable, index: string, value: string | null, library: Library): string {
  const type = library.type(array.type);
  const parameters = [`__local ${type} *array`, 'int size', 'int x'];
  const args = `${variableName(array)}, ${array.extents[0]}, ${index}`;
  if (value === null)
    return `${library.helper(type, `shared_${type}`, parameters, () => 'return array[x < 0 ? 0 : x < size ? x : size - 1];')}(${args})`;
  const store = library.helper(type, `share_${type}`, [...parameters, `${type} value`], () => [
    'if (x >= 0 && x < size) array[x] = value;',
    'return value;',
  ]);
  return `${store}(${args}, ${value})`;
}

/** Reads an element, or with `value` writes one. `indices` are ints, x first. */
export function indexed(
  array: Variable,
  indices: string[],
  value: string | null,
  library: Library,
  memory: Memory,
): string {
  if (array.role === 'shared') return inShared(array, indices[0], value, library);
  const axes = AXES.slice(0, array.extents.length);
  const handle = { ...handleOf(array), name: 'stream' };
  const type = library.type(array.type);
  const suffix = `${axes.length}_${declaredTypeName(array.type)}`;
  const site = AXES.map((axis) => (axes.includes(axis) ? axis : '0'));
  const parameters = [...memory.parameters(handle), ...axes.map((axis) => `int ${axis}`)];
  const args = [...memory.arguments(handleOf(array)), ...indices.slice(0, axes.length)];
  if (value !== null) {
    const scatter = library.helper(type, `scatter${suffix}`, [...parameters, `${type} value`], () => [
      `if (${axes.map((axis) => `${axis} < 0 || ${axis} >= stream_size.${axis}`).join(' || ')}) return value;`,
      memory.store(handle, site, 'value'),
      'return value;',
    ]);
    return `${scatter}(${[...args, value].join(', ')})`;
  }
  if (handle.isWritten && isImageLayout(memory.arrangement.layout))
    throw new Unsupported(
      `The kernel reads ${array.name}, or writes part of an element of it, and no kernel can both read and write an image.`,
    );
  const gather = library.helper(type, `${handle.isWritten ? 'reread' : 'gather'}${suffix}`, parameters, () => [
    axes.map(
      (axis) => `${axis} = ${axis} < 0 ? 0 : ${axis} < stream_size.${axis} ? ${axis} : stream_size.${axis} - 1;`,
    ),
    `return ${memory.load(handle, site)};`,
  ]);
  return `${gather}(${args.join(', ')})`;
}
