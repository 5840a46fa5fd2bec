import { constantValue } from './constant.ts';
import {
  declaredName,
  definitionAfter,
  parameterOf,
  resolved,
  type KernelInfo,
  type Typedefs,
} from './declarations.ts';
import { closerOf, splitAtCommas, type Token } from './tokens.ts';
import { cppWord, type Edits } from './words.ts';

const ARENAS: Record<string, string | undefined> = { local: 'weir_local', constant: 'weir_constant()' };

function requiredGroupOf(head: Token[]): number[] | null {
  const at = head.findIndex(({ text }) => /^(__)?reqd_work_group_size(__)?$/.test(text));
  if (at < 0) return null;
  const extents = splitAtCommas(head.slice(at + 2, closerOf(head, at + 1)));
  return extents.map((extent) => Number(constantValue(extent, head[at])));
}

/** CUDA has no parameters in local or constant memory, so such a one arrives as an offset into that memory. */
function pointerFromOffset(declaration: Token[], arena: string, typedefs: Typedefs, edits: Edits): string {
  const name = declaredName(declaration);
  if (!name) return '';
  const type = declaration.slice(0, declaration.indexOf(name));
  const isArray = declaration[type.length + 1]?.text === '[' && !resolved(type, typedefs).includes('*');
  const written = type.map((token) => edits.get(token) ?? cppWord(token.text)).join(' ') + (isArray ? ' *' : '');
  const pointer = cppWord(name.text);
  for (const token of declaration) edits.set(token, token === name ? `unsigned ${pointer}_offset` : '');
  return ` ${written} ${pointer} = (${written})(${arena} + ${pointer}_offset);`;
}

/** Describes each `__kernel`, and makes it a `__global__` function. */
export function translateKernels(tokens: Token[], typedefs: Typedefs, edits: Edits): KernelInfo[] {
  return tokens.flatMap((token, at) => {
    if (token.text !== '__kernel') return [];
    edits.set(token, '');
    const definition = definitionAfter(tokens, at);
    let start = at;
    while (start > 0 && !/^([;}]|#.*)$/.test(tokens[start - 1].text)) start--;
    if (!definition) {
      // A prototype serves no purpose, since no kernel may call another.
      for (let i = start; i < tokens.length && tokens[i].text !== ';'; i++) edits.set(tokens[i], '');
      return [];
    }
    const { open, close, body } = definition;
    const around = [...tokens.slice(start, open - 1), ...tokens.slice(close + 1, body)];
    const requiredGroup = requiredGroupOf(around);
    for (const word of around) edits.set(word, '');
    const bounds = requiredGroup ? `__launch_bounds__(${requiredGroup.join(' * ')})` : '';
    edits.set(token, `extern "C" __global__ void ${bounds}`);

    const declarations = splitAtCommas(tokens.slice(open + 1, close)).filter(({ length }) => length > 1);
    const parameters = declarations.map((declaration) => parameterOf(declaration, typedefs));
    const pointers = parameters.map(({ kind }, index) => {
      const arena = ARENAS[kind];
      return arena ? pointerFromOffset(declarations[index], arena, typedefs, edits) : '';
    });
    const promise = requiredGroup ? ` weir_assume_group(${requiredGroup.join(', ')});` : '';
    edits.set(tokens[body], `{${promise}${pointers.join('')}`);
    return [{ name: tokens[open - 1].text, parameters, requiredGroup }];
  });
}
