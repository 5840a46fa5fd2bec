// Reads kernels without a compiler: to report mistakes before a run, and to propose arguments.
import { VECTOR_TYPES, vectorBytes } from '../../arrays/elements.ts';
import type { Declaration } from '../../c/declarations.ts';
import { OPENCL_KERNEL, openclKernels, parameterOf, type Kernel } from '../../c/kernels.ts';
import { withoutLineMarkers } from '../../c/line-map.ts';
import { has, linesOf, tokenize, type Token } from '../../c/tokens.ts';
import { Unit } from '../../c/unit.ts';
import type { TypedParameter } from '../../plan/workload.ts';

export interface WrittenKernel {
  name: string;
  parameters: TypedParameter[];
  /** No macro or conditional can change which parameters it has. */
  isCertain: boolean;
}

export function typedParameter(declaration: Declaration, unit: Unit): TypedParameter {
  const type = VECTOR_TYPES.get(unit.baseOf(declaration)) ?? null;
  return { ...parameterOf(declaration, unit), type, bytes: type && vectorBytes(type) };
}

/**
 * The OpenCL kernels in every branch and macro of a source, whatever compiles it. `given` are the macros from outside.
 * `isComplete` where none can have escaped, through a macro or a slip in the syntax.
 */
export function writtenKernels(
  source: string,
  given: string[] = [],
): { kernels: WrittenKernel[]; isComplete: boolean } {
  const lines = linesOf(tokenize(withoutLineMarkers(source)));
  const defines = lines.filter(([hash, word]) => hash.text === '#' && word?.text === 'define');
  const macros = new Set([...given, ...defines.map((line) => line[2]?.text)]);
  const code = lines.flatMap((line): Token[] => (line[0].text === '#' ? [{ ...line[0], kind: 'directive' }] : line));
  const makers = defines.filter((line) => has(line, OPENCL_KERNEL));
  const found = [code, ...makers].flatMap((tokens) => openclKernels(new Unit(tokens)));
  const isPlain = ({ name, declaration: { type } }: Kernel): boolean =>
    !macros.has(name) && type.length === 2 && type[1].text === 'void';
  const isFixed = ({ text, kind }: Token): boolean => kind !== 'directive' && !macros.has(text);
  const namesakes = Map.groupBy(found, ({ name }) => name);
  // A typedef may differ between branches, so none is resolved.
  const noTypedefs = new Unit([]);
  return {
    kernels: found.map((kernel) => ({
      name: kernel.name,
      parameters: kernel.parameters.map((declaration) => typedParameter(declaration, noTypedefs)),
      isCertain: isPlain(kernel) && kernel.list.every(isFixed) && namesakes.get(kernel.name)?.length === 1,
    })),
    isComplete:
      makers.length === 0 &&
      found.every(isPlain) &&
      code.filter(({ text }) => OPENCL_KERNEL.test(text)).length === found.length,
  };
}

/** Whether the scan knows all that a compiler would say of it. */
export function isFullyKnown({ kind, type }: TypedParameter): boolean {
  return type !== null || kind === 'image' || kind === 'sampler';
}
