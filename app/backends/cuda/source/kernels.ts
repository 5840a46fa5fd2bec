import { constantValue } from '../../../c/constant.ts';
import { openclKernels, parameterOf, requiredGroupOf } from '../../../c/kernels.ts';
import type { Kernel, Parameter } from '../../../c/kernels.ts';
import { has } from '../../../c/tokens.ts';
import type { Unit } from '../../../c/unit.ts';
import { cppWord, type Edits } from './words.ts';

/** What a launch must know of a kernel. */
export interface KernelInfo {
  name: string;
  parameters: Parameter[];
  requiredGroup: number[] | null;
}

const ARENAS: Record<string, string | undefined> = { local: 'weir_local', constant: 'weir_constant()' };

/** CUDA has no parameters in local or constant memory, so such a one arrives as an offset into that memory. */
function pointerFromOffset(parameter: Kernel['parameters'][number], arena: string, unit: Unit, edits: Edits): string {
  const { name, tokens, extents } = parameter;
  if (!name) return '';
  const type = tokens.slice(0, tokens.indexOf(name));
  const isArray = extents.length > 0 && !unit.resolved(type).includes('*');
  const written = type.map((token) => edits.get(token) ?? cppWord(token.text)).join(' ') + (isArray ? ' *' : '');
  const pointer = cppWord(name.text);
  for (const token of tokens) edits.set(token, token === name ? `unsigned ${pointer}_offset` : '');
  return ` ${written} ${pointer} = (${written})(${arena} + ${pointer}_offset);`;
}

/** Describes each `__kernel`, and makes it a `__global__` function. */
export function translateKernels(unit: Unit, edits: Edits): KernelInfo[] {
  // A prototype serves no purpose, since no kernel may call another.
  for (const { type, start, end, function: found } of unit.declarations)
    if (has(type, /^__kernel$/) && !found?.body)
      for (const token of unit.tokens.slice(start, end)) edits.set(token, '');
  return openclKernels(unit).map((kernel) => {
    const { name, head, body } = kernel;
    const requiredGroup = requiredGroupOf(kernel)?.map((size) => Number(constantValue(size, head[0].place))) ?? null;
    const bounds = requiredGroup ? `__launch_bounds__(${requiredGroup.join(' * ')})` : '';
    for (const word of head) edits.set(word, word.text === '__kernel' ? `extern "C" __global__ void ${bounds}` : '');

    const parameters = kernel.parameters.map((declaration) => parameterOf(declaration, unit));
    const pointers = parameters.map(({ kind }, index) => {
      const arena = ARENAS[kind];
      return arena ? pointerFromOffset(kernel.parameters[index], arena, unit, edits) : '';
    });
    const promise = requiredGroup ? ` weir_assume_group(${requiredGroup.join(', ')});` : '';
    edits.set(body[0], `{${promise}${pointers.join('')}`);
    return { name, parameters, requiredGroup };
  });
}
