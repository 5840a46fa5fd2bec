// Guesses a struct that is passed by value.
import { VECTOR_TYPES } from '../../arrays/elements.ts';
import { isReal } from '../../arrays/numbers.ts';
import { MAX_STRUCT_MEMBERS, MAX_STRUCT_NESTING } from '../../arrays/structs/layout.ts';
import type { Declaration } from '../../c/declarations.ts';
import { TypeReader, UnreadableStruct, type DeclaredMember } from '../../c/structs.ts';
import { has } from '../../c/tokens.ts';
import type { Unit } from '../../c/unit.ts';
import { unlessThrown } from '../../model/errors.ts';

/** No driver takes more by value. Past this, one value stands for all of an array. */
const MAX_NUMBERS = 4096;

/** With 1 for every whole number. */
export function structValue({ type }: Declaration, unit: Unit, nextReal: () => number): string {
  const reader = new TypeReader(unit, { members: MAX_STRUCT_MEMBERS, nesting: MAX_STRUCT_NESTING });
  // Types serve to lay fields out one after another, which a union's are not.
  const mayOverlap = has(unit.tokens, /^union$/);
  let room = MAX_NUMBERS;
  const several = (count: number, make: () => string | number): string =>
    count > 1 && (room -= count) >= 0 ? `[${Array.from({ length: count }, make).join(', ')}]` : String(make());
  const valueOf = ({ base, count, members, isPointer }: DeclaredMember): string => {
    if (members) return several(count, () => fieldsOf(members));
    const vector = VECTOR_TYPES.get(base);
    if (!vector) return isPointer ? '0' : '1';
    const numbers = several(count > 1 ? count * vector.width : 1, () => (isReal(vector.element) ? nextReal() : 1));
    return mayOverlap ? numbers : `{ ${base}: ${numbers} }`;
  };
  const fieldsOf = (members: DeclaredMember[]): string =>
    `{ struct: { ${members.map((member) => `${member.name}: ${valueOf(member)}`).join(', ')} } }`;
  return fieldsOf(unlessThrown(() => reader.read(type).members, [], UnreadableStruct) ?? []);
}
