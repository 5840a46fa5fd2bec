import { bytesOf, product, type ElementType, type VectorType } from '../../arrays/elements.ts';
import { fillFrom, ZEROS, type Fill } from '../../arrays/fill.ts';
import { fillFromBlocks, indices, randomNumbers, translatedBlocks } from '../../arrays/formula-blocks.ts';
import type { Reader } from '../../arrays/numbers.ts';
import { defaultFill, randomFill, seedOf, uniform, type Distribution } from '../../arrays/random-fills.ts';
import type { Blocks, Translation } from '../../expression/blocks.ts';
import type { Formula } from '../../expression/formula.ts';
import { formatValue, RANDOM, Variable, type Scope, type Value } from '../../expression/index.ts';
import type { Data, DataFile } from '../file/data-files.ts';
import { requireConvertible } from './fit.ts';

export const NAMED_FILLS = ['random', 'zeros', 'index'] as const;
export type FillSpec = (typeof NAMED_FILLS)[number] | Formula | Distribution;

/** An expression as a function of the flat index `i`. */
export function elementwise(formula: Formula, scope: Scope, name: string): Reader {
  const [i, random, seed] = [new Variable(), new Variable(), seedOf(name)];
  const compute = formula.compile(new Map(scope).set('i', i).set(RANDOM, random));
  const isRandom = formula.names.includes(RANDOM);
  return (index) => {
    i.value = index;
    if (isRandom) random.value = uniform(index, seed);
    const value = compute();
    if (typeof value === 'number' || typeof value === 'bigint') return value;
    if (typeof value === 'boolean') return Number(value);
    throw formula.refuse(value, 'a number.', scope);
  };
}

export const translationOf = (formula: Formula, scope: Scope, name: string): Translation | null =>
  formula.translate(scope, randomNumbers(seedOf(name)));

/** What `elementwise` gives, a block at a time. Null where the formula needs more than numbers. */
export function blockwise(formula: Formula, scope: Scope, name: string): Blocks | null {
  const translation = translationOf(formula, scope, name);
  return translation && translatedBlocks(translation);
}

/** `read` computes the formula. It is tried at once, so that a mistake shows before any array is made. */
export function formulaFill(
  { text, names }: Formula,
  scope: Scope,
  type: ElementType,
  read: Reader,
  blocks: () => Blocks | null = () => null,
): Fill {
  read(0);
  const inputs = names.map((used) => {
    const value = (scope.get(used) as Value | undefined) ?? '';
    return typeof value === 'object' && 'key' in value ? value.key : formatValue(value);
  });
  return fillFromBlocks(JSON.stringify([text, inputs]), type, read, blocks);
}

export function makeFill(spec: FillSpec, name: string, type: ElementType, scope: Scope): Fill {
  if (spec === 'zeros') return ZEROS;
  if (spec === 'index') return fillFromBlocks(spec, type, (index) => index, indices);
  if (spec === 'random') return defaultFill(name, type);
  if ('kind' in spec) return randomFill(spec, name, type);
  return formulaFill(spec, scope, type, elementwise(spec, scope, name), () => blockwise(spec, scope, name));
}

/** A file's values by their place in device memory, where vectors of three are padded to four. */
export function paddedReader(data: Data, type: VectorType, length: number): Reader {
  if (type.width !== 3 || product(data.shape) === length) return data.read;
  return (index) => (index % 4 === 3 ? 0 : data.read(index - Math.floor(index / 4)));
}

export function fileFill(data: Data, file: DataFile, type: VectorType, length: number): Fill {
  const { stored, key } = data;
  requireConvertible(data, file, [type.element]);
  const held = paddedReader(data, type, length);
  if (stored?.length !== length || data.type !== type.element) return { ...fillFrom(key, type.element, held), held };
  const write: Fill['write'] = (chunk, first) =>
    bytesOf(chunk).set(bytesOf(stored.subarray(first, first + chunk.length)));
  return { key, write, held };
}
