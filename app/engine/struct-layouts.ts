// Resolves the types of a kernel's parameters that the driver only names. For a struct, the names of its fields come
// from the source, and all else from the compiler. One build answers it all, unless the source was misread at first.
import { elementBytes, VECTOR_TYPES } from '../arrays/elements.ts';
import { MAX_STRUCT_MEMBERS, MAX_STRUCT_NESTING } from '../arrays/structs/layout.ts';
import { BuildError } from '../backends/backend.ts';
import { macrosAfter } from '../c/options.ts';
import { TypeReader, UnreadableStruct, type DeclaredType } from '../c/structs.ts';
import { attempt, tokenize } from '../c/tokens.ts';
import { likelyUnit } from '../c/unit.ts';
import { unlessThrown } from '../model/errors.ts';
import { languageOfBuild } from '../plan/language.ts';
import type { TypedParameter } from '../plan/workload.ts';
import { StructProbe, typeByName, type Answers, type Dialect } from './struct-probe.ts';

export type Resolved = Pick<TypedParameter, 'type' | 'bytes' | 'struct' | 'wrapped' | 'whyOpaque'>;

export interface Compiler {
  dialect: Dialect;
  options: string[];
  source: string;
  /** Builds the questions after the source, and runs them. Throws `BuildError`. */
  ask(types: string[], numbers: string[]): Answers;
}

export interface Unknown {
  /** As the driver names it. */
  written: string;
  /** For the type, at the end of the source. */
  expression: string;
}

/** Text says why the type could not be read. */
type Declared = DeclaredType | string;

const COMPILERS_OWN = /\b(?:cl_|CL_|FP_FAST_|__(?!has_))\w+/g;

function orReason<T>(read: () => T): T | string {
  try {
    return read();
  } catch (error) {
    if (error instanceof UnreadableStruct) return error.message;
    throw error;
  }
}

/** The compiler's own macros that the source tests, since they may choose a struct's members. */
function testedMacros(source: string): string[] {
  const conditions = source.replace(/\\\r?\n/g, '').match(/^[ \t]*#[ \t]*(el)?if.*/gm) ?? [];
  const defined = new Set(Array.from(source.matchAll(/#[ \t]*define[ \t]+(\w+)/g), ([, name]) => name));
  return [...new Set(conditions.join().match(COMPILERS_OWN))].filter((name) => !defined.has(name));
}

/** -1 where it is not defined. Only versions are sure to be numbers. */
const macroQuestion = (name: string): string =>
  `\n#ifdef ${name}\n${/VERSION|ARCH__|_MAJOR|_MINOR|_VER_/.test(name) ? `(${name} + 0)` : 1}\n#else\n-1\n#endif\n`;

function macrosOf(options: string[], answered: [name: string, value: number][]): Record<string, string> {
  const macros = new Map(Object.entries(languageOfBuild(options).macros));
  for (const [name, value] of answered) {
    if (value < 0) macros.delete(name);
    else if (value !== 1 || !macros.has(name)) macros.set(name, String(value));
  }
  return macrosAfter(options, Object.fromEntries(macros));
}

function declaredTypes(
  unknowns: Unknown[],
  kernel: string,
  source: string,
  macros: Record<string, string>,
): Declared[] {
  const unit = attempt(() => likelyUnit(source, macros, {}));
  if (!unit) return unknowns.map(() => 'the source is past the limits of its preprocessor');
  const reader = new TypeReader(unit, { members: MAX_STRUCT_MEMBERS, nesting: MAX_STRUCT_NESTING });
  const scope = /^(\w+::)*/.exec(kernel)?.[0];
  // A template's members have the same names in each of its instances.
  return unknowns.map(({ written }) =>
    orReason(() => reader.read(tokenize(written.replace(/(?<!atomic)<.*>/, '')), scope)),
  );
}

/** For a type that has no members, and is no scalar or vector to the compiler. */
function withoutMembers(declared: DeclaredType, bytes: number): Partial<Resolved> {
  const wrapped = declared.rank === 0 ? typeByName(declared, bytes) : null;
  if (wrapped && wrapped.width !== 3) return { wrapped };
  // An array of floats, or CUDA's unpadded float3, is rightly taken as so many floats.
  if (VECTOR_TYPES.get(declared.base)?.element === 'float') return {};
  if (!wrapped) return { whyOpaque: 'the source does not declare it as a struct' };
  const [type, stride] = [{ ...wrapped, width: 1 }, elementBytes(wrapped.element)];
  return {
    struct: {
      bytes,
      members: [...'xyz'].map((name, at) => ({ name, offset: at * stride, extents: [], stride, type })),
    },
  };
}

/** Throws `BuildError`. */
function inquire(unknowns: Unknown[], declared: Declared[], macros: string[], compiler: Compiler) {
  const probe = new StructProbe(
    compiler.dialect,
    unknowns.map(({ expression }) => expression),
    macros.map(macroQuestion),
  );
  const layouts = declared.map((type, at) => {
    if (typeof type === 'string' || !type.members) return null;
    return type.rank === 0 ? probe.ask(unknowns[at].expression, type.members) : () => 'it is an array of structs';
  });
  const answers = compiler.ask(probe.types, probe.numbers);
  const resolved = declared.map((own, at): Resolved => {
    const known = { type: answers.types[at], bytes: answers.sizes[at] };
    if (known.type) return known;
    const found = orReason(() => layouts[at]?.(answers)) ?? own;
    if (typeof found === 'string') return { ...known, whyOpaque: found };
    return { ...known, ...('base' in found ? withoutMembers(found, known.bytes) : { struct: found }) };
  });
  return { resolved, macros: macros.map((name, at): [string, number] => [name, answers.numbers[at]]) };
}

export function resolveTypes(unknowns: Unknown[], kernel: string, compiler: Compiler): Resolved[] {
  const { source, options } = compiler;
  const hasStructs = /\b(struct|union|class)\b/.test(source);
  const tested = hasStructs ? testedMacros(source) : [];
  const read = (macros: [string, number][]): Declared[] =>
    declaredTypes(unknowns, kernel, source, macrosOf(options, macros));
  const typical = read([]);
  const first = unlessThrown(() => inquire(unknowns, typical, tested, compiler), null, BuildError);
  const unconfirmed = unknowns.map(() => 'the compiler did not confirm its fields');
  const { resolved, macros } = first ?? inquire(unknowns, unconfirmed, tested, compiler);
  const actual = tested.length > 0 ? read(macros) : typical;
  // Each is asked by itself, so that one struct does not cost the others their fields.
  return actual.map((declared, at) => {
    if (resolved[at].type || (first && JSON.stringify(declared) === JSON.stringify(typical[at]))) return resolved[at];
    const again = unlessThrown(() => inquire([unknowns[at]], [declared], [], compiler), null, BuildError);
    return again?.resolved[0] ?? { type: null, bytes: resolved[at].bytes, whyOpaque: unconfirmed[at] };
  });
}
