import { definitionAfter, parameterOf, statementFrom, typedefsOf, type KernelInfo } from './declarations.ts';
import { partnerOf, splitAtCommas, type Token } from './tokens.ts';

/** The names of the namespaces around a token, each with its `::`. */
function scopeOf(tokens: Token[], place: number): string {
  let scope = '';
  for (let at = 0; at < place; at++) {
    if (tokens[at].text !== 'namespace' || tokens[at - 1]?.text === 'using') continue;
    let open = at;
    while (open < place && !/^[{;]$/.test(tokens[open].text)) open++;
    const name = tokens
      .slice(at + 1, open)
      .map(({ text }) => text)
      .join('');
    if (name && partnerOf(tokens, open) > place) scope += `${name}::`;
  }
  return scope;
}

function isTemplate(tokens: Token[], at: number): boolean {
  while (at > 0 && !/^([;{}]|template)$/.test(tokens[at].text)) at--;
  return tokens[at].text === 'template';
}

/**
 * The `__global__` functions of preprocessed CUDA C++, but for templates. A kernel's `extern __shared__` array counts
 * as its last parameter, so that it gets its size as a `__local` parameter of OpenCL does.
 */
export function cudaKernels(tokens: Token[]): KernelInfo[] {
  const typedefs = typedefsOf(tokens);
  const definitions = tokens.flatMap(({ text }, at) => {
    const found = text === '__global__' && definitionAfter(tokens, at);
    return found ? { ...found, at, end: partnerOf(tokens, found.body) } : [];
  });
  const arrays = tokens.flatMap(({ text }, at) => {
    const statement = text === 'extern' && tokens[at + 1]?.text !== '"C"' ? statementFrom(tokens, at + 1) : [];
    const declaration = statement.filter((token) => token.text !== '__shared__');
    if (declaration.length === statement.length) return [];
    const owner = definitions.find(({ body, end }) => body < at && at < end);
    return { owner, parameter: { ...parameterOf(declaration, typedefs), kind: 'local' as const } };
  });
  return definitions
    .filter(({ at }) => !isTemplate(tokens, at))
    .map((definition) => {
      const { at, open, close } = definition;
      const declarations = splitAtCommas(tokens.slice(open + 1, close)).filter(({ length }) => length > 1);
      const array = arrays.find(({ owner }) => owner === definition) ?? arrays.find(({ owner }) => !owner);
      return {
        name: scopeOf(tokens, at) + tokens[open - 1].text,
        parameters: [...declarations.map((each) => parameterOf(each, typedefs)), ...(array ? [array.parameter] : [])],
        requiredGroup: null,
      };
    });
}
