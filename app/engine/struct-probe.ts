// Asks the compiler about each member that a declaration names, so that no rule of layout is assumed.
import { elementBytes, NAMED_TYPES, product, VECTOR_TYPES, type VectorType } from '../arrays/elements.ts';
import { MAX_STRUCT_BYTES, type Member, type StructType } from '../arrays/structs/layout.ts';
import { UnreadableStruct, type DeclaredMember, type DeclaredType } from '../c/structs.ts';
import { formatBytes } from '../model/format.ts';

/** How a language spells the questions. */
export interface Dialect {
  /** Of a kernel `weir_numbers` that takes the ints `weir_out`. */
  head: string;
  /** What `typeOf` needs. */
  prelude: string;
  pointerTo(type: string): string;
  typeOf(member: string): string;
  enumerator(type: string, name: string): string;
}

export const OPENCL_DIALECT: Dialect = {
  head: '__kernel void weir_numbers(__global int *weir_out)',
  prelude: '',
  pointerTo: (type) => `__global ${type} *`,
  typeOf: (member) => `__typeof__(${member})`,
  enumerator: (_type, name) => name,
};

export const CUDA_DIALECT: Dialect = {
  head: '__global__ void weir_numbers(int *weir_out)',
  prelude: `
template <class weir_T> __device__ weir_T weir_item(const volatile weir_T *);
__device__ long long weir_item(const volatile long *);
__device__ unsigned long long weir_item(const volatile unsigned long *);
__device__ char weir_item(const volatile signed char *);
`,
  pointerTo: (type) => `${type} *`,
  typeOf: (member) => `decltype(weir_item(&${member}))`,
  enumerator: (type, name) => `${type}::${name}`,
};

export interface Answers {
  /** Null for one that is no scalar or vector. */
  types: (VectorType | null)[];
  sizes: number[];
  numbers: ArrayLike<number>;
}

const MAX_ENUMERATORS = 64;

/** Types that hold plain numbers, and that compilers tell apart from those. */
const ALIKE: [RegExp, string][] = [
  [/^(?:atomic_|_Atomic ?\(?|(?:\w+::)*atomic<)(\w+).*/, '$1'],
  [/^flag$/, 'int'],
  [/^(size_t|uintptr_t)$/, 'ulong'],
  [/^(ptrdiff_t|intptr_t)$/, 'long'],
  [/^unsigned$/, 'uint'],
  [/^dim3$/, 'uint3'],
  [/longlong/, 'long'],
  [/^nv_/, ''],
  [/(?<=[a-z])1$/, ''],
];

/** The type, if this size bears it out. CUDA does not pad a vector of three. */
function ofSize(type: VectorType | null | undefined, bytes: number): VectorType | null {
  if (!type) return null;
  const lanes = bytes / elementBytes(type.element);
  return lanes === type.width || (type.width === 3 && lanes === 4) ? type : null;
}

export function typeByName({ base, enumerators }: DeclaredType, bytes: number): VectorType | null {
  const integer = { 1: 'uchar', 2: 'ushort', 4: 'int', 8: 'long' }[bytes];
  const name = enumerators || base === 'bool' ? integer : ALIKE.reduce((text, rule) => text.replace(...rule), base);
  return ofSize(NAMED_TYPES.get(name ?? ''), bytes);
}

/** A gap that no alignment explains holds a member that Weir did not see. */
function requireNoHoles({ bytes, members }: StructType, path: string): void {
  let end = 0;
  const ends = members.map(({ offset, extents, stride }) => [offset, offset + product(extents) * stride]);
  for (const [start, stop] of [...ends.sort(([a], [b]) => a - b), [bytes, bytes]]) {
    if (start > end && start - end >= (start & -start))
      throw new UnreadableStruct(`the compiler has more in ${path || 'it'} than the declaration shows`);
    end = Math.max(end, stop);
  }
}

/** Collects the questions about several structs, for one build to answer. */
export class StructProbe {
  readonly types: string[];
  readonly numbers: string[];
  private readonly dialect: Dialect;

  /** Its own questions follow these. */
  constructor(dialect: Dialect, types: string[], numbers: string[]) {
    [this.dialect, this.types, this.numbers] = [dialect, types, numbers];
  }

  /** `type` is an expression for the struct. What it gives throws `UnreadableStruct`. */
  ask(type: string, members: DeclaredMember[]): (answers: Answers) => StructType {
    const at = (address: string): string => `(*(${this.dialect.pointerTo(type)})${address})`;
    const read = this.struct(at, '', members);
    return (answers) => {
      const struct = read(answers);
      if (struct.bytes > MAX_STRUCT_BYTES) throw new UnreadableStruct(`it has over ${formatBytes(MAX_STRUCT_BYTES)}`);
      if (struct.members.length === 0) throw new UnreadableStruct('it has no fields');
      return struct;
    };
  }

  private number(expression: string): (answers: Answers) => number {
    const index = this.numbers.push(`(int)(${expression})`) - 1;
    return ({ numbers }) => numbers[index];
  }

  /** `at` gives the outermost struct at an address, and `path` leads from there. */
  private struct(at: (address: string) => string, path: string, declared: DeclaredMember[]) {
    const size = this.number(`sizeof(${at('weir_out')}${path})`);
    const members = declared.map((member) => this.member(at, path, member));
    return (answers: Answers): StructType => {
      const struct = { bytes: size(answers), members: members.map((read) => read(answers)) };
      requireNoHoles(struct, path.slice(1).replaceAll('[0]', ''));
      return { ...struct, members: struct.members.filter(({ extents }) => !extents.includes(0)) };
    };
  }

  private member(at: (address: string) => string, outer: string, declared: DeclaredMember) {
    const { name, rank, members, enumerators = [], base, isPointer } = declared;
    const [root, path] = [at('weir_out'), `${outer}.${name}`];
    const item = path + '[0]'.repeat(rank);
    const offset = this.number(`(size_t)&${root}${path} - (size_t)&${root}${outer}`);
    const sizes = Array.from({ length: rank + 1 }, (_, depth) =>
      this.number(`sizeof(${root}${path}${'[0]'.repeat(depth)})`),
    );
    const inner = members && this.struct(at, item, members);
    const written = this.dialect.typeOf(at('0') + item);
    const typeAt = members || isPointer ? -1 : this.types.push(written) - 1;
    const values = enumerators
      .slice(0, MAX_ENUMERATORS)
      .map((each) => this.number(this.dialect.enumerator(written, each)));
    return (answers: Answers): Member => {
      const bytes = sizes.map((size) => size(answers));
      const stride = bytes[rank];
      const address = isPointer ? VECTOR_TYPES.get(stride === 8 ? 'ulong' : 'uint') : undefined;
      const type = inner?.(answers) ?? address ?? ofSize(answers.types[typeAt], stride) ?? typeByName(declared, stride);
      if (!type) throw new UnreadableStruct(`its field ${path.slice(1).replaceAll('[0]', '')} has the type ${base}`);
      const choices = base === 'bool' ? [0, 1] : values.map((value) => value(answers));
      return {
        name,
        offset: offset(answers),
        extents: bytes.slice(1).map((size, depth) => bytes[depth] / size || 0),
        stride,
        type,
        ...(isPointer && { isPointer }),
        ...(base === 'bool' && { isBool: true }),
        ...(choices.length > 0 && { choices }),
      };
    };
  }
}

/** Each of `numbers` is an expression, or whole lines that hold one. */
export function numbersKernel({ head }: Dialect, numbers: string[]): string {
  return `\n${head} {\n${numbers.map((number, at) => `weir_out[${at}] = ${number};\n`).join('')}}\n`;
}
