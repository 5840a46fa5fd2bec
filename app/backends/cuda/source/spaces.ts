import { has, SourceError, type Token } from '../../../c/tokens.ts';
import type { Unit } from '../../../c/unit.ts';
import { textAt, type Edits } from './words.ts';

const SPACE = /^__(local|constant|constant__)$/;

/** The qualifier of the memory that the variable itself lies in. One before a star is that of what it points to. */
function ownSpaceIn(type: Token[]): Token | undefined {
  return type.slice(type.findLastIndex(({ text }) => text === '*') + 1).find(({ text }) => SPACE.test(text));
}

/**
 * Places `__local` and `__constant` variables. On pointers the qualifiers just go, since CUDA's are generic.
 * Gives the names of those that take constant memory.
 */
export function translateSpaces({ tokens, declarations }: Unit, edits: Edits): string[] {
  const tables: string[] = [];
  for (const [start, together] of Map.groupBy(declarations, (declaration) => declaration.start)) {
    const [{ type, scope }] = together;
    const spaces = together.map((declaration) => ownSpaceIn(declaration.type));
    const local = spaces.find((space) => space?.text === '__local');
    const isTypedef = has(type, /^typedef$/);
    if (local && isTypedef)
      throw new SourceError(
        local.place,
        'unsupported: On CUDA, __local cannot be part of a typedef that is no pointer.',
      );
    if (local && scope === null && spaces.includes(undefined))
      throw new SourceError(
        local.place,
        'unsupported: On CUDA, __local variables and pointers need separate declarations.',
      );
    if (isTypedef || !spaces[0]) continue;
    const isTable = !local && !has(type, /^sampler_t$/) && scope !== null;
    if (isTable) tables.push(...together.flatMap(({ name }) => name?.text ?? []));
    const space = local ? '__shared__' : isTable ? '__constant__' : '';
    // First, since the qualifier of a pointer that itself lies in that memory comes after the star.
    if (spaces[0].text !== '__constant__') edits.set(tokens[start], `${space} ${textAt(tokens, start, edits)}`);
  }
  return tables;
}
