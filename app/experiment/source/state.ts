// Finds the variables that outlive a launch. Weir restores buffers between samples, but cannot reach these.
import { preprocess } from '../../backends/cuda/source/preprocess.ts';
import { closerOf, isWord, SourceError, splitAtCommas, type Token } from '../../backends/cuda/source/tokens.ts';

const PREDEFINED = {
  cuda: { __CUDACC__: '1', __CUDACC_RTC__: '1', __CUDA_ARCH__: '900', __cplusplus: '201703L' },
  opencl: {
    __OPENCL_VERSION__: '300',
    __OPENCL_C_VERSION__: '300',
    CL_VERSION_1_2: '120',
    CL_VERSION_2_0: '200',
    CL_VERSION_3_0: '300',
    __opencl_c_program_scope_global_variables: '1',
    cl_khr_fp64: '1',
  },
};
const ATTRIBUTE =
  /^(__attribute__|__align__|alignas|_Alignas|__launch_bounds__|decltype|typeof|__typeof__|__declspec)$/;
const NO_VARIABLE = /^(typedef|using|friend|operator|static_assert|_Static_assert|namespace|asm|__asm__)$/;
const TAG = /^(struct|class|union|enum)$/;
const CANNOT_CHANGE = /^(const|constexpr|constant|__constant|__constant__|sampler_t)$/;
const PER_GROUP = /^(__shared__|__local|local)$/;

const has = (tokens: Token[], pattern: RegExp): boolean => tokens.some(({ text }) => pattern.test(text));

/** Past the `>` of the template arguments that open at `at`. */
function afterAngles(tokens: Token[], at: number): number {
  for (let depth = 0; at < tokens.length && !/^[;{]$/.test(tokens[at].text);) {
    depth += { '<': 1, '>': -1, '>>': -2 }[tokens[at].text] ?? 0;
    at = closerOf(tokens, at) + 1;
    if (depth <= 0) break;
  }
  return at;
}

/**
 * The declaration that starts at `at`, without attributes, template arguments, initialisers and what brackets hold.
 * It is empty for a function. `end` is where the next one starts.
 */
function outlineAt(tokens: Token[], at: number): { outline: Token[]; end: number } {
  const outline: Token[] = [];
  let [isFunction, isInitialiser] = [false, false];
  while (at < tokens.length && !/^[;}]$/.test(tokens[at].text)) {
    const [{ text }, next] = [tokens[at], tokens.at(at + 1)?.text ?? ''];
    // The body of a function is passed over, and that of a namespace or of extern "C" entered.
    if (text === '{' && isFunction) return { outline: [], end: closerOf(tokens, at) + 1 };
    if (text === '{' && (has(outline, /^namespace$/) || outline.at(-1)?.text === '"C"')) break;
    isInitialiser = text === '=' || (isInitialiser && text !== ',');
    isFunction ||= text === 'operator';
    if (isInitialiser || isFunction || text.startsWith('#')) at = closerOf(tokens, at) + 1;
    else if (ATTRIBUTE.test(text)) at = closerOf(tokens, at + 1) + 1;
    else if (text === '<') at = afterAngles(tokens, at);
    else if (text === '(' && next === '*') {
      const close = closerOf(tokens, at);
      outline.push(...tokens.slice(at + 1, close));
      at = closerOf(tokens, close + 1) + Number(/^[([]$/.test(tokens.at(close + 1)?.text ?? ''));
    } else {
      // A number in the brackets is an initialiser, not a parameter.
      isFunction = text === '(' && !/^[\d.-]/.test(next);
      if (!/^[([]$/.test(text)) outline.push(tokens[at]);
      at = closerOf(tokens, at) + 1;
    }
  }
  return { outline: isFunction || tokens.at(at)?.text === '{' ? [] : outline, end: at + 1 };
}

/** The names that an outline declares and that can be assigned to. */
function mutableIn(outline: Token[]): Token[] {
  if (has(outline, NO_VARIABLE) || has(outline, PER_GROUP)) return [];
  // Of `struct S : Base {...} s`, the specifiers and `s` are left.
  const [tag, body] = [TAG, /^\{$/].map((pattern) => outline.findIndex(({ text }) => pattern.test(text)));
  const isDefinition =
    tag >= 0 && body > tag && (body - tag <= 2 || has(outline.slice(tag + 1, body), /^(:|class|struct)$/));
  const rest = tag < 0 ? outline : outline.toSpliced(tag + 1, isDefinition ? body - tag : 1);
  const declarators = splitAtCommas(rest.filter(({ text }) => text !== '{'));
  const [first] = declarators;
  const star = first.findIndex(({ text }) => text === '*');
  const specifiers = star < 0 ? first : first.slice(0, star);
  return declarators.flatMap((declarator) => {
    const name = declarator.at(-1);
    const pointer = declarator.findLastIndex(({ text }) => text === '*');
    const qualifiers = pointer < 0 ? specifiers : declarator.slice(pointer);
    const isFixed = has(qualifiers, CANNOT_CHANGE) || has(specifiers, /^(constexpr|__constant__)$/);
    return name && isWord(name) && !TAG.test(name.text) && first.length > 1 && !isFixed ? name : [];
  });
}

function stateIn(tokens: Token[], isCuda: boolean): Token[] {
  const outlines: Token[][] = [];
  for (let at = 0; at < tokens.length;) {
    const { outline, end } = outlineAt(tokens, at);
    // In CUDA C++, a variable that is not marked is the host's.
    if (!isCuda || has(outline, /^__(device|managed)__$/)) outlines.push(outline);
    const inner = tokens.slice(at, end);
    const body = inner.findIndex(({ text }) => text === '{');
    for (let place = body; place >= 0 && place < inner.length; place++) {
      if (inner[place].text !== 'static') continue;
      const start = inner.findLastIndex(({ text }, before) => before < place && /^[;{}]$/.test(text)) + 1;
      outlines.push(outlineAt(inner, start).outline);
    }
    at = end;
  }
  return outlines.flatMap(mutableIn);
}

/** The names of mutable variables of program scope or static duration, with their lines in `source`. */
export function stateVariables(source: string, macros: Record<string, string>, isCuda: boolean): Token[] {
  const predefined = Object.entries({ ...PREDEFINED[isCuda ? 'cuda' : 'opencl'], ...macros })
    .map(([name, value]) => `#define ${name} ${value.replaceAll('\n', ' ')}`)
    .join('\n');
  try {
    return stateIn(preprocess(source, predefined, { isLenient: true }), isCuda);
  } catch (error) {
    if (error instanceof SourceError) return [];
    throw error;
  }
}
