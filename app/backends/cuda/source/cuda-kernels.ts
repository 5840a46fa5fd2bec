import { definitionAfter, parameterOf, statementFrom, typedefsOf, type KernelInfo } from './declarations.ts';
import { preprocess } from './preprocess.ts';
import { closerOf, openerOf, SourceError, spell, splitAtCommas, type Token } from './tokens.ts';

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
    if (name && closerOf(tokens, open) > place) scope += `${name}::`;
  }
  return scope;
}

function isTemplate(tokens: Token[], at: number): boolean {
  while (at > 0 && !/^([;{}]|template)$/.test(tokens[at].text)) at--;
  return tokens[at].text === 'template';
}

/** The explicit instantiations of a template, each with its arguments: `sum<float,256>`. */
function instancesOf(tokens: Token[], template: Token): string[] {
  return tokens.flatMap(({ text }, at) => {
    const words = text === 'template' && tokens[at + 1]?.text !== '<' ? statementFrom(tokens, at) : [];
    const first = words.findIndex((word, place) => word.text === template.text && words[place + 1]?.text === '<');
    if (first < 0) return [];
    const open = openerOf(words, words.length - 1);
    return spell(words.slice(first, open)).replace(/ (?=\W)|(?<=\W) /g, '');
  });
}

/**
 * The `__global__` functions of preprocessed CUDA C++. A kernel's `extern __shared__` array counts
 * as its last parameter, so that it gets its size as a `__local` parameter of OpenCL does.
 */
export function cudaKernels(tokens: Token[]): KernelInfo[] {
  const typedefs = typedefsOf(tokens);
  const definitions = tokens.flatMap(({ text }, at) => {
    const found = text === '__global__' && definitionAfter(tokens, at);
    return found ? { ...found, at, end: closerOf(tokens, found.body) } : [];
  });
  const arrays = tokens.flatMap(({ text }, at) => {
    const statement = text === 'extern' && tokens[at + 1]?.text !== '"C"' ? statementFrom(tokens, at + 1) : [];
    const declaration = statement.filter((token) => token.text !== '__shared__');
    if (declaration.length === statement.length) return [];
    const owner = definitions.find(({ body, end }) => body < at && at < end);
    return { owner, parameter: { ...parameterOf(declaration, typedefs), kind: 'local' as const } };
  });
  const kernels = definitions.flatMap((definition) => {
    const { at, open, close } = definition;
    const declarations = splitAtCommas(tokens.slice(open + 1, close)).filter(({ length }) => length > 1);
    const array = arrays.find(({ owner }) => owner === definition) ?? arrays.find(({ owner }) => !owner);
    const parameters = [
      ...declarations.map((each) => parameterOf(each, typedefs)),
      ...(array ? [array.parameter] : []),
    ];
    const names = isTemplate(tokens, at) ? instancesOf(tokens, tokens[open - 1]) : [tokens[open - 1].text];
    return names
      .filter((name) => name !== '>')
      .map((name) => ({ name: scopeOf(tokens, at) + name, parameters, requiredGroup: null }));
  });
  if (kernels.length > 0 || definitions.length === 0) return kernels;
  const template = tokens[definitions[0].open - 1];
  throw new SourceError(
    template,
    `a template is no kernel yet; add: template __global__ void ${template.text}<...>(...);`,
  );
}

/** Without a compiler, and without the shared array. A source that cannot be read has none. */
export function scanCudaKernels(source: string, macros: Record<string, string>): KernelInfo[] {
  const defines = Object.entries({ __CUDACC__: '1', ...macros }).map(([name, value]) => `#define ${name} ${value}`);
  try {
    return cudaKernels(preprocess(source, defines.join('\n'), { isLenient: true })).map((kernel) => ({
      ...kernel,
      parameters: kernel.parameters.filter(({ kind }) => kind !== 'local'),
    }));
  } catch (error) {
    if (error instanceof SourceError) return [];
    throw error;
  }
}
