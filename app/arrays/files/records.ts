// The `descr` of a NumPy record array: a Python list of (name, type) or (name, type, shape).
import { InputError, unlessThrown } from '../../model/errors.ts';
import { formatBytes } from '../../model/format.ts';
import { asList } from '../../model/lists.ts';
import { elementBytes, product, type ElementArray, type ElementType, type VectorType } from '../elements.ts';
import { gather, scatter } from '../structs/columns.ts';
import { allFieldsOf, isStruct, MAX_STRUCT_BYTES, MAX_STRUCT_MEMBERS, MAX_STRUCT_NESTING } from '../structs/layout.ts';
import type { Member, StructType } from '../structs/layout.ts';

type Codes = Partial<Record<ElementType, string>>;

const tuple = (items: (string | number)[]): string => `(${items.join(', ')},)`;

function entryOf({ name, extents, stride, type, isBool }: Member, codes: Codes): string {
  // Only the last of an array's vectors could leave its padding to the next entry.
  const lanes = isStruct(type) ? 1 : extents.length > 0 ? stride / elementBytes(type.element) : type.width;
  const shape = lanes > 1 ? [...extents, lanes] : extents;
  const code = isStruct(type) ? recordDescriptor(type, codes) : `'${isBool ? '|b1' : codes[type.element]}'`;
  const quoted = JSON.stringify(name).replace(/[^ -~]/g, (letter) => `\\u${hex(letter.charCodeAt(0))}`);
  return tuple([quoted, code, ...(shape.length > 0 ? [tuple(shape)] : [])]);
}

const hex = (code: number): string => code.toString(16).padStart(4, '0');

const sizeOf = ({ type, extents, stride }: Member): number =>
  isStruct(type) || extents.length > 0 ? product(extents) * stride : type.width * elementBytes(type.element);

/** A file's fields cannot overlap, so a union is saved as its largest member. */
export function recordDescriptor({ bytes, members }: StructType, codes: Codes): string {
  const entries: string[] = [];
  let end = 0;
  const padTo = (offset: number): void => void (offset > end && entries.push(`('', '|V${offset - end}')`));
  for (const member of members.toSorted((a, b) => a.offset - b.offset || sizeOf(b) - sizeOf(a))) {
    if (member.offset < end) continue;
    padTo(member.offset);
    entries.push(entryOf(member, codes));
    end = member.offset + sizeOf(member);
  }
  padTo(bytes);
  return `[${entries.join(', ')}]`;
}

/** Python's dicts, lists, tuples, strings and numbers differ from JSON only in their spelling. */
function literalOf(text: string): unknown {
  const spellings: Partial<Record<string, string>> = { '(': '[', ')': ']', True: 'true', False: 'false' };
  const json = text.replace(
    /'((?:[^'\\]|\\.)*)'|"(?:[^"\\]|\\.)*"|,(?=\s*[)\]}])|[()L]|True|False/g,
    (found, inner) => {
      if (typeof inner === 'string') return JSON.stringify(inner);
      return found.startsWith('"') ? found : (spellings[found] ?? '');
    },
  );
  return unlessThrown<unknown>(() => JSON.parse(json), null);
}

export function swapBytes({ buffer, BYTES_PER_ELEMENT: size }: ElementArray): void {
  if (size > 1) Buffer.from(buffer)[size === 2 ? 'swap16' : size === 4 ? 'swap32' : 'swap64']();
}

export interface Records {
  struct: StructType;
  /** Puts the numbers of these records in this machine's byte order. */
  reorder(data: ElementArray): void;
}

/** `header` is that of the `.npy` file called `file`. */
export function recordsIn(
  header: string,
  file: string,
  numberType: (kind: string, bytes: number) => VectorType | undefined,
): Records {
  const refuse = (why: string): InputError => new InputError(`${file} ${why}.`);
  const bigEndian = new Set<string>();
  let count = 0;
  const structOf = (entries: unknown, path: string[]): StructType => {
    if (!Array.isArray(entries) || !entries.every(Array.isArray)) throw refuse('has a damaged header');
    if (path.length >= MAX_STRUCT_NESTING || (count += entries.length) > 2 * MAX_STRUCT_MEMBERS)
      throw refuse(`has records of over ${MAX_STRUCT_MEMBERS} fields, or nested over ${MAX_STRUCT_NESTING} deep`);
    const struct: StructType = { bytes: 0, members: [] };
    for (const [names, code, shape] of entries as unknown[][]) {
      // A field with a title has both in a tuple.
      const [name, given] = [asList(names).at(-1), asList(shape)];
      if (typeof name !== 'string' || !given.every((extent) => Number.isInteger(extent) && Number(extent) >= 0))
        throw refuse('has a damaged header');
      const [extents, dotted] = [given.map(Number), [...path, name].join('.')];
      const [, order, kind, size] = (typeof code === 'string' && /^([<>|=]?)([a-zA-Z])(\d*)/.exec(code)) || [];
      const isBytes = kind === 'S' || kind === 'V';
      if (isBytes) extents.push(Number(size));
      const type = kind
        ? numberType(isBytes ? 'u' : kind, isBytes ? 1 : Number(size))
        : structOf(code, [...path, name]);
      if (!type)
        throw refuse(`has the field ${dotted} of type ${kind}${size}, which is no plain number of up to 64 bits`);
      if (order === '>') bigEndian.add(dotted);
      const stride = isStruct(type) ? type.bytes : type.width * elementBytes(type.element);
      const bytes = product(extents) * stride;
      if (name !== '' && bytes > 0) struct.members.push({ name, offset: struct.bytes, extents, stride, type });
      if (!((struct.bytes += bytes) <= MAX_STRUCT_BYTES))
        throw refuse(`has records of over ${formatBytes(MAX_STRUCT_BYTES)}`);
    }
    return struct;
  };
  const struct = structOf((literalOf(header) as { descr?: unknown } | null)?.descr, []);
  if (struct.members.length === 0) throw refuse('has records without fields');
  return {
    struct,
    reorder(data) {
      for (const field of allFieldsOf(struct).filter(({ name }) => bigEndian.has(name))) {
        const values = gather(data, struct, field);
        swapBytes(values);
        scatter(values, data, struct, field);
      }
    },
  };
}
