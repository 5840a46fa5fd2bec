import type { Place } from '../model/experiments/experiment.ts';
import { mistake } from '../model/experiments/mistake.ts';
import { clamp, unboxed } from '../model/numbers.ts';
import { portable } from '../system/portable.ts';
import { integerRange, type ElementType } from './elements.ts';
import { fillFrom, type Fill } from './fill.ts';
import { isBitPattern, isReal, type Reader } from './numbers.ts';
import { hash32 } from './random.ts';

export interface Distribution {
  kind: 'uniform' | 'normal';
  /** The ends, or the mean and the standard deviation. Null for the range of `random`. */
  parameters: [number, number] | null;
  seed: number;
  place: Place;
}

const DEFAULT_KEY = 'random';

/** By name, so that two arrays differ and each is the same in every variant and on every machine. */
export function seedOf(name: string, seed = 0): number {
  return [...name].reduce((mixed, letter) => hash32(letter.charCodeAt(0), mixed), 1 + seed);
}

/** From 0 up to 1, in steps that a float holds exactly, so that float and double variants get the same inputs. */
export function uniform(index: number, seed: number): number {
  return (hash32(index, seed) >>> 8) / 2 ** 24;
}

/** Bits below those of `uniform`, which a kernel loses if it passes a double through a float. */
const lowBits = (index: number, seed: number): number => uniform(index, ~seed) / 2 ** 24;

const defaultSpan = (type: ElementType): number => (isReal(type) ? 1 : type === 'char' ? 128 : 256);

/** The commonest fills have loops of their own. */
const uniformFloats = portable(
  'uniform floats',
  (seed: number, from: number, span: number): Fill['write'] =>
    (chunk, first) => {
      const [start, low, step] = [first | 0, unboxed(from), span / 2 ** 24];
      for (let at = 0; at < chunk.length; at++) chunk[at] = low + step * (hash32((start + at) | 0, seed) >>> 8);
    },
);

const uniformDoubles = portable(
  'uniform doubles',
  (seed: number, from: number, width: number): Fill['write'] =>
    (chunk, first) => {
      const [low, span] = [unboxed(from), unboxed(width)];
      for (let at = 0; at < chunk.length; at++)
        chunk[at] = low + span * (uniform(first + at, seed) + lowBits(first + at, seed));
    },
);

/** All 32 bits, or a wide range would give only multiples of 256. */
const integerAt = (index: number, seed: number, low: number, span: number): number =>
  low + Math.floor((span * (hash32(index, seed) >>> 0)) / 2 ** 32);

const uniformIntegers = portable(
  'uniform integers',
  (seed: number, from: number, width: number): Fill['write'] =>
    (chunk, first) => {
      const [low, span] = [unboxed(from), unboxed(width)];
      for (let at = 0; at < chunk.length; at++) chunk[at] = integerAt(first + at, seed, low, span);
    },
);

const uniformValues = portable(
  'uniform values',
  (isWhole: boolean, seed: number, low: number, span: number): Reader =>
    (index) =>
      isWhole ? integerAt(index, seed, low, span) : low + span * uniform(index, seed),
);

function uniformFill(key: string, type: ElementType, seed: number, [low, high]: number[]): Fill {
  const span = high - low;
  if (isBitPattern(type)) return fillFrom(key, type, uniformValues(!isReal(type), seed, low, span));
  const writer = !isReal(type)
    ? uniformIntegers
    : type === 'double' && key !== DEFAULT_KEY
      ? uniformDoubles
      : uniformFloats;
  return { key, write: writer(seed, low, span) };
}

/** By Box and Muller's transform. With a `range`, they are whole numbers within it. */
const normalValues = portable(
  'normal values',
  (seed: number, [mean, deviation]: number[], range: number[] | null): Reader => {
    const angleSeed = hash32(1, seed);
    return (index) => {
      const value =
        mean +
        deviation *
          Math.sqrt(-2 * Math.log(1 - uniform(index, seed))) *
          Math.cos(2 * Math.PI * uniform(index, angleSeed));
      return range ? clamp(Math.round(value), range[0], range[1]) : value;
    };
  },
);

export function defaultFill(name: string, type: ElementType): Fill {
  return uniformFill(DEFAULT_KEY, type, seedOf(name), [0, defaultSpan(type)]);
}

export function isDefaultFill(fill: Fill | undefined): boolean {
  return fill?.key === DEFAULT_KEY;
}

/** The default fill with another seed and, where the type has one and `isSigned` asks for it, either sign. */
export function otherDefaultFill(name: string, type: ElementType, isSigned: boolean): Fill {
  const span = defaultSpan(type);
  const low = isSigned && !type.startsWith('u') ? -span : 0;
  return uniformFill(`other random from ${low}`, type, seedOf(name, -2), [low, span]);
}

export function randomFill({ kind, parameters, seed, place }: Distribution, name: string, type: ElementType): Fill {
  const [key, mixed] = [JSON.stringify([kind, parameters, seed]), seedOf(name, seed)];
  const [first, second] = parameters ?? [0, defaultSpan(type)];
  const [least, beyond] = integerRange(type);
  if (kind === 'uniform') {
    if (!isReal(type) && !(Number.isInteger(first) && Number.isInteger(second) && first >= least && second <= beyond))
      throw mistake(place, `${name} holds ${type}s, so its range needs whole numbers from ${least} to ${beyond}.`);
    return uniformFill(key, type, mixed, [first, second]);
  }
  return fillFrom(key, type, normalValues(mixed, [first, second], isReal(type) ? null : [least, beyond - 1]));
}
