import type { Place } from '../model/experiments/experiment.ts';
import { mistake } from '../model/experiments/mistake.ts';
import { clamp } from '../model/numbers.ts';
import { integerRange, type ElementType } from './elements.ts';
import { fillFrom, type Fill } from './fill.ts';
import { isReal } from './numbers.ts';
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

function uniformFill(key: string, type: ElementType, seed: number, [low, high]: number[]): Fill {
  const span = high - low;
  // The commonest fill of all, so it has a loop of its own.
  if (type === 'float' || (type === 'double' && key === DEFAULT_KEY)) {
    return {
      key,
      write(chunk, first) {
        for (let at = 0; at < chunk.length; at++) chunk[at] = low + span * uniform(first + at, seed);
      },
    };
  }
  if (type === 'double')
    return fillFrom(key, type, (index) => low + span * (uniform(index, seed) + lowBits(index, seed)));
  if (isReal(type)) return fillFrom(key, type, (index) => low + span * uniform(index, seed));
  // All 32 bits, or a wide range would give only multiples of 256.
  return fillFrom(key, type, (index) => low + Math.floor((span * (hash32(index, seed) >>> 0)) / 2 ** 32));
}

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
  const angleSeed = hash32(1, mixed);
  // Box and Muller's transform.
  const normal = (index: number): number =>
    first +
    second * Math.sqrt(-2 * Math.log(1 - uniform(index, mixed))) * Math.cos(2 * Math.PI * uniform(index, angleSeed));
  if (isReal(type)) return fillFrom(key, type, normal);
  return fillFrom(key, type, (index) => clamp(Math.round(normal(index)), least, beyond - 1));
}
