// What a kernel's parameters hold, read from its source. No driver is asked, so the program's builds stay as they are.
import { product, VECTOR_TYPES, vectorBytes, type VectorType } from '../../arrays/elements.ts';
import { MAX_STRUCT_MEMBERS, MAX_STRUCT_NESTING, type Member, type StructType } from '../../arrays/structs/layout.ts';
import type { Declaration } from '../../c/declarations.ts';
import { structLayout, type Size } from '../../c/layout.ts';
import { TypeReader, UnreadableStruct, type DeclaredType } from '../../c/structs.ts';
import { has } from '../../c/tokens.ts';
import type { Unit } from '../../c/unit.ts';
import { unlessThrown } from '../../model/errors.ts';

/** Without a `vector` or a `struct`, only a compiler can tell where its numbers lie. */
export interface Held {
  vector?: VectorType;
  struct?: StructType;
  /** `void`, or a struct or union whatever its layout. Such memory may be given as bytes. */
  isComposite: boolean;
}

const INT: VectorType = { element: 'int', width: 1 };

function vectorOf({ base, enumerators }: DeclaredType): VectorType | undefined {
  return enumerators
    ? INT
    : VECTOR_TYPES.get(
        base
          .replace(/^atomic_/, '')
          .replace(/^bool$/, 'uchar')
          .replace(/^signed$/, 'int'),
      );
}

function layOut(type: DeclaredType): (Size & { type: Member['type'] }) | null {
  const vector = vectorOf(type);
  if (vector) return { type: vector, bytes: vectorBytes(vector), alignment: vectorBytes(vector) };
  const declared = type.members ?? [];
  const items = declared.flatMap((member) => (member.count > 0 && member.rank < 2 && layOut(member)) || []);
  if (items.length === 0 || items.length < declared.length) return null;
  const extents = declared.map(({ rank, count }) => (rank > 0 ? [count] : []));
  const { offsets, ...size } = structLayout(
    items.map((item, at) => ({ ...item, bytes: item.bytes * product(extents[at]) })),
  );
  const members = declared.map(({ name }, at) => ({
    name,
    offset: offsets[at],
    extents: extents[at],
    stride: items[at].bytes,
    type: items[at].type,
  }));
  return { ...size, type: { bytes: size.bytes, members } };
}

/** Whether the type, or one that it is made of, has a union or an attribute that moves its fields. */
function isIrregular({ type }: Declaration, { declarations, tokens }: Unit): boolean {
  if (has(tokens, /^#pragma pack/)) return true;
  const names = new Set(type.map(({ text }) => text));
  const definitions = declarations.filter((each) => each.scope === '' && (each.members || has(each.type, /^typedef$/)));
  // A type is defined before its uses, so one pass backwards finds all.
  return definitions.toReversed().some(({ name, type: words, start, end }) => {
    const tag = words[words.findIndex(({ text }) => text === '{') - 1] as (typeof words)[number] | undefined;
    const isNamed = [name?.text, tag?.text].some(
      (text) => text && !/^(struct|enum|union)$/.test(text) && names.has(text),
    );
    if (!isNamed) return false;
    const own = tokens.slice(start, end);
    for (const { text } of own) names.add(text);
    return has(own, /^(union|__attribute(__)?|_Alignas)$/);
  });
}

/** Of a value, or of what a pointer points to. */
export function heldBy(parameter: Declaration, unit: Unit): Held {
  const reader = new TypeReader(unit, { members: MAX_STRUCT_MEMBERS, nesting: MAX_STRUCT_NESTING });
  const type = unlessThrown(() => reader.read(parameter.type), null, UnreadableStruct);
  const vector = type && vectorOf(type);
  if (vector) return { vector, isComposite: false };
  const struct = type?.members && type.rank === 0 && !isIrregular(parameter, unit) ? layOut(type)?.type : undefined;
  return {
    struct: struct as StructType | undefined,
    isComposite: !type || type.base === 'void' || type.members !== undefined,
  };
}
