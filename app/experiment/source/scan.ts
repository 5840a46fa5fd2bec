// Reads kernels without a compiler: to report mistakes before a run, and to propose arguments.
import { VECTOR_TYPES, vectorBytes } from '../../arrays/elements.ts';
import type { Declaration } from '../../c/declarations.ts';
import { OPENCL_KERNEL, openclKernels, parameterOf, type Kernel } from '../../c/kernels.ts';
import { withoutLineMarkers } from '../../model/line-map.ts';
import { has, linesOf, type Token } from '../../c/tokens.ts';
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

interface Scan {
  source: string;
  /** The source without its line markers, which is the same for a file as written and as assembled. */
  text: string;
  found: Kernel[];
  /** The names of the source's own macros. */
  defined: string[];
  /** No macro makes a kernel, and each `__kernel` begins one that was found. */
  isEveryKernelFound: boolean;
}

/** Newest first. A large source takes a while to scan, and each of its cases asks again. */
const scans: Scan[] = [];
const KEPT_SCANS = 4;

function scanOf(source: string): Scan {
  const text = scans.find((scan) => scan.source === source)?.text ?? withoutLineMarkers(source).trim();
  const known = scans.find((scan) => scan.text === text);
  if (known) return Object.assign(known, { source });
  const [code, defines]: [Token[], Token[][]] = [[], []];
  for (const line of linesOf(text)) {
    if (line[0].text !== '#') for (const token of line) code.push(token);
    else code.push({ ...line[0], kind: 'directive' });
    if (line[0].text === '#' && line[1]?.text === 'define') defines.push(line);
  }
  const makers = defines.filter((line) => has(line, OPENCL_KERNEL));
  const found = [code, ...makers].flatMap((tokens) => openclKernels(new Unit(tokens)));
  const keywords = code.filter(({ text }) => OPENCL_KERNEL.test(text));
  const isEveryKernelFound = makers.length === 0 && keywords.length === found.length;
  scans.unshift({ source, text, found, defined: defines.map((line) => line[2]?.text), isEveryKernelFound });
  scans.splice(KEPT_SCANS);
  return scans[0];
}

/**
 * The OpenCL kernels in every branch and macro of a source, whatever compiles it. `given` are the macros from outside.
 * `isComplete` where none can have escaped, through a macro or a slip in the syntax.
 */
export function writtenKernels(
  source: string,
  given: string[] = [],
): { kernels: WrittenKernel[]; isComplete: boolean } {
  const { found, defined, isEveryKernelFound } = scanOf(source);
  const macros = new Set([...given, ...defined]);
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
    isComplete: isEveryKernelFound && found.every(isPlain),
  };
}

/** Whether the scan knows all that a compiler would say of it. */
export function isFullyKnown({ kind, type }: TypedParameter): boolean {
  return type !== null || kind === 'image' || kind === 'sampler';
}
