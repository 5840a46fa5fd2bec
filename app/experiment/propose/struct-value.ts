import { product, VECTOR_TYPES } from '../../arrays/elements.ts';
import type { Declaration } from '../../c/declarations.ts';
import { numberOf, type Unit } from '../../c/unit.ts';

/** No driver takes more by value. The limit also ends a struct that holds itself. */
const MAX_NUMBERS = 4096;
const MAX_NESTING = 6;

/** The entry of `args` for a struct with 1 in every field. The elements of an array of structs become fields. */
export function structValue(parameter: Declaration, unit: Unit): string {
  let left = MAX_NUMBERS;
  const ones = (count: number): number[] =>
    Array<number>(Math.max(0, Math.min(count, (left -= count) + count))).fill(1);
  const valueOf = (struct: Declaration, depth: number): string => {
    const fields = (depth < MAX_NESTING ? (unit.membersOf(struct) ?? []) : []).flatMap((member, at) => {
      const [name, base] = [member.name?.text ?? `unnamed_${at}`, unit.baseOf(member)];
      const count = product(member.extents.map((extent) => Math.max(0, numberOf(extent) ?? 1)));
      const type = base.startsWith('enum ') ? 'int' : base === 'bool' ? 'uchar' : base;
      const width = VECTOR_TYPES.get(type)?.width;
      if (width) return `${name}: { ${type}: ${count === 1 ? 1 : `[${ones(count * width).join(', ')}]`} }`;
      return ones(count).map((_, index) => `${count === 1 ? name : `${name}_${index}`}: ${valueOf(member, depth + 1)}`);
    });
    return `{ struct: { ${fields.join(', ')} } }`;
  };
  return valueOf(parameter, 0);
}
