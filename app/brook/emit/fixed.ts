// Between the floats that a kernel sees of a `fixed` stream and the integers that it holds.
import { declaredName, storedVector, type Vector } from '../types.ts';
import type { Library } from './library.ts';
import { converted, typeName } from './names.ts';

const ONE = { uchar: '255.0f', ushort: '65535.0f' };

/** Any other type passes as it is, here and in `toStored`. */
export function fromStored(value: string, type: Vector, library: Library): string {
  const { stored } = type;
  if (!stored) return value;
  const name = library.helper(
    typeName(type),
    `from_${declaredName(type)}`,
    [`${typeName(storedVector(type))} stored`],
    () => `return ${converted('stored', stored, type)} / ${ONE[stored]};`,
  );
  return `${name}(${value})`;
}

export function toStored(value: string, type: Vector, library: Library): string {
  const [{ stored }, real] = [type, typeName(type)];
  if (!stored) return value;
  const name = library.helper(typeName(storedVector(type)), `to_${declaredName(type)}`, [`${real} value`], () => [
    `value = fmin(fmax(value, (${real})(0)), (${real})(1)) * ${ONE[stored]} + 0.5f;`,
    `return ${converted('value', 'float', storedVector(type))};`,
  ]);
  return `${name}(${value})`;
}
