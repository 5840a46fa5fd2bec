// Finds the outputs that hold integers made of floats, which another device may round otherwise.
import { closerOf, type Token } from '../../c/tokens.ts';
import type { Unit } from '../../c/unit.ts';
import type { Routine } from './code.ts';
import { Floats } from './floats.ts';
import { Flow, type Origins, type Scope } from './flow.ts';

/** `unsure`: such an integer chooses where a value goes, or is packed into bits, so a rounding may change it by much. */
export type Rounding = 'rounded' | 'unsure';

const [ROUNDED, BITS] = ['rounded', 'bits'];

/** By the names of the kernel's parameters. */
export function roundingsOf(kernel: string, routines: Map<string, Routine>, unit: Unit): Map<string, Rounding> {
  const floats = new Floats(unit);
  /** The index after a conversion of a float to an integer that begins at `at`, or 0. */
  const afterRounding = (tokens: Token[], at: number, routine: Routine): number => {
    const conversion = floats.conversionAt(tokens, at);
    return conversion && floats.isFloating(conversion.operand, routine) ? conversion.end : 0;
  };
  const rounds = (routine: Routine): boolean => routine.body.some((_, at) => afterRounding(routine.body, at, routine));
  if (![...routines.values()].some(rounds)) return new Map();

  const trace = (tokens: Token[], scope: Scope): Origins => {
    const origins: string[] = [];
    for (let at = 0; at < tokens.length; at++) {
      const { text } = tokens[at];
      const end = afterRounding(tokens, at, scope.routine);
      if (end > 0) {
        origins.push(ROUNDED);
        at = end - 1;
      } else if (/^(<<|[|&^%])$/.test(text)) origins.push(BITS);
      // What is loaded is not made of its address.
      else if (/^(vload|read_image)/.test(text)) at = closerOf(tokens, at + 1);
      else if (text === '[') at = closerOf(tokens, at);
      else if (/^(\[|->)$/.test(tokens[at + 1]?.text)) origins.push(...(scope.contentsOf(text) ?? []));
      else if (tokens[at - 1]?.text !== '.') origins.push(...scope.valueOf(text));
    }
    return new Set(origins);
  };

  const roundings = new Map<string, Rounding>();
  for (const [name, stores] of new Flow(routines, trace).storesOf(kernel)) {
    const rounded = stores.map(({ value, scope }) => trace(value, scope)).filter((origins) => origins.has(ROUNDED));
    const isPlaced = stores.some(({ place, scope }) =>
      place.some(({ text }, at) => text === '[' && trace(place.slice(at + 1), scope).has(ROUNDED)),
    );
    if (rounded.length > 0) roundings.set(name, rounded.some((origins) => origins.has(BITS)) ? 'unsure' : 'rounded');
    else if (isPlaced) roundings.set(name, 'unsure');
  }
  return roundings;
}
