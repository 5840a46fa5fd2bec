// Code that follows a CUDA C++ source, so that one build instantiates the wanted templates and tells, in its PTX, each
// kernel's symbol and the types of its parameters. Nothing has to run for that.
import { CUDA_TYPES } from '../../../arrays/elements.ts';
import type { Declaration } from '../../../c/declarations.ts';
import { cudaDefinitions, isTemplate, listedCudaKernels, parameterTypesOf, type Kernel } from '../../../c/kernels.ts';
import { partsOfName, tidyName } from '../../../c/templates.ts';
import { has } from '../../../c/tokens.ts';
import type { Unit } from '../../../c/unit.ts';
import type { Ptx } from '../ptx.ts';

/** A kernel or a `__constant__` variable that the compiler is asked about. */
export interface Subject {
  name: string;
  /** An expression for its address. */
  address: string;
  /** Of a kernel: those that it may be made from. */
  definitions: Kernel[];
  variable?: Declaration;
  /** The experiment names it, so the build fails without it. */
  isWanted: boolean;
}

/** What the compiler says of a parameter's or a variable's type. */
export interface Fact {
  isPointer: boolean;
  pointsToConst: boolean;
  /** One of `KNOWN_TYPES`, for the value or what it points to. */
  type: string | undefined;
  /** The same as an expression in C++. */
  valueType: string;
}

const INTEGERS = ['char', 'short', 'int', 'long'].flatMap((name) => [name, `u${name}`]);
/** CUDA's other widths are laid out unlike OpenCL's, or do not exist. */
const ALIKE_IN_BOTH = [...INTEGERS, 'float', 'double'].flatMap((name) => [name, `${name}2`, `${name}4`]);
export const KNOWN_TYPES = [...ALIKE_IN_BOTH, ...CUDA_TYPES.keys()];

/** The bits of kernels/cuda/probe.cuh's `weir_fact`. The type's place in `KNOWN_TYPES`, from 1, is above them. */
const [EXISTS, POINTER, CONST, TYPE_SHIFT] = [1, 2, 4, 3];

/** `struct` declares a type whose header the source has not included. */
export function inCpp(name: string): string {
  if (CUDA_TYPES.has(name)) return `struct ${name}`;
  return name.replace(/^u(?=\D+$)/, 'unsigned ').replace(/long(?=\d?$)/, /\d/.test(name) ? 'longlong' : 'long long');
}

export const TYPE_CODES = KNOWN_TYPES.map(
  (name, at) => `template <> struct weir_code<${inCpp(name)}> { enum { weir_is = ${(at + 1) << TYPE_SHIFT} }; };`,
).join(' ');

/** Outside a kernel's namespace, the types of that namespace need its name. */
function qualified(types: string, kernel: Kernel, { declarations }: Unit): string {
  const around = declarations.filter(({ scope }) => scope && kernel.declaration.scope?.startsWith(scope));
  const declares = (word: string) => (each: Declaration) =>
    !each.function && (each.name?.text === word || (each.members !== null && each.type.at(-2)?.text === word));
  return types.replace(/(?<![:\w])\w+/g, (word) => (around.findLast(declares(word))?.scope ?? '') + word);
}

/** A wanted name that the source cannot give is left out, and reported by whoever asks for that kernel. */
function kernelsOf(unit: Unit, wanted: string[]): Subject[] {
  const [all, listed] = [cudaDefinitions(unit), listedCudaKernels(unit)];
  return [...new Set([...listed.map(({ name }) => name), ...wanted])].flatMap((name) => {
    const parts = partsOfName(name);
    if (!parts) return [];
    const namesakes = all.filter((kernel) => kernel.name === parts.base);
    const isInstance = parts.instance !== parts.base;
    const isMeant = (kernel: Kernel): boolean =>
      kernel.name === parts.instance
        ? !isTemplate(kernel) && ['', tidyName(parameterTypesOf(kernel))].includes(parts.types)
        : isInstance && kernel.name === parts.base && isTemplate(kernel);
    // A specialisation comes before its template.
    const definitions = all.filter(isMeant).sort((a, b) => b.name.length - a.name.length);
    if (definitions.length === 0) return [];
    const types = !isInstance && namesakes.length > 1 ? parameterTypesOf(definitions[0]) : parts.types;
    const plain = `&${parts.instance}`;
    const address = types ? `static_cast<void (*)${qualified(types, definitions[0], unit)}>(${plain})` : plain;
    return { name, address, definitions, isWanted: wanted.includes(name) };
  });
}

/** Those that a host could set. */
function variablesOf({ declarations }: Unit): Subject[] {
  return declarations.flatMap((variable) => {
    const { name, type, scope } = variable;
    if (
      !name ||
      scope === null ||
      !has(type, /^__constant__$/) ||
      has(type, /^(const|constexpr|extern|\*|template<.*)$/)
    )
      return [];
    return { name: name.text, address: `&${scope}${name.text}`, definitions: [], variable, isWanted: false };
  });
}

export function subjectsOf(unit: Unit, wanted: string[]): Subject[] {
  return [...kernelsOf(unit, wanted), ...variablesOf(unit)];
}

/** A variable is asked about as if it were a kernel's only parameter. */
const signatureOf = ({ address, variable }: Subject): string =>
  variable ? `void (*)(decltype(${address}))` : `decltype(${address})`;

/** One more than any definition has, to notice a pack of parameters. */
const factCount = ({ definitions }: Subject): number =>
  1 + Math.max(0, ...definitions.map(({ parameters }) => parameters.length));

/** One line, so that an error in it names its subject. */
export function inquiryOf(subject: Subject, id: number): string {
  const facts = Array.from(
    { length: factCount(subject) },
    (_, at) => `__device__ unsigned weir_fact_${id}_${at} = weir_fact<${at}, ${signatureOf(subject)}>::weir_is;`,
  );
  return `extern "C" { __device__ auto weir_at_${id} = ${subject.address}; ${facts.join(' ')} }`;
}

export function answerTo(subject: Subject, id: number, { variables }: Ptx): { symbol: string; facts: Fact[] } {
  const facts = Array.from({ length: factCount(subject) }, (_, at) => {
    const bits = Number(variables.get(`weir_fact_${id}_${at}`)?.initialiser ?? 0);
    if (!(bits & EXISTS)) return [];
    return {
      isPointer: Boolean(bits & POINTER),
      pointsToConst: Boolean(bits & CONST),
      type: KNOWN_TYPES[(bits >> TYPE_SHIFT) - 1],
      valueType: `weir_value<${at}, ${signatureOf(subject)}>::weir_type`,
    };
  });
  const address = variables.get(`weir_at_${id}`)?.initialiser ?? '';
  return { symbol: address.replace(/^generic\((.*)\)$/, '$1'), facts: facts.flat() };
}
