import { closerOf, has, SourceError, type Token } from '../../../c/tokens.ts';
import { Unit } from '../../../c/unit.ts';
import { translateChars } from './chars.ts';
import { translateChoices } from './choices.ts';
import { translateBools, translateLiterals, translateShifts, translateSwizzles } from './expressions.ts';
import { translateKernels, type KernelInfo } from './kernels.ts';
import { translateSpaces } from './spaces.ts';
import { translateStatementExpressions } from './statement-expressions.ts';
import { cppWord, textAt, type Edits } from './words.ts';

export interface Translation {
  /** C++ for the prelude, with token n on line n + 1, so that the compiler's messages name a token. */
  text: string;
  kernels: KernelInfo[];
}

export const CONSTANT_BYTES = 2 ** 16;

/** Holds what `__constant` parameters point to. */
export const CONSTANT_ARENA = 'weir_constants';

/** Holds what `get_work_dim` gives, which only the host knows. */
export const WORK_DIMENSIONS = 'weir_work_dim';

/** It takes what the program's own tables leave. */
function constantArena(tables: string[]): string {
  const taken = tables.map((name) => ` - (sizeof ${cppWord(name)} + 255) / 128 * 128`).join('');
  return `__constant__ __align__(128) char ${CONSTANT_ARENA}[${CONSTANT_BYTES}${taken}];
    inline const char *weir_constant() { return ${CONSTANT_ARENA}; }`;
}

/** Turns preprocessed OpenCL C into C++. `refused` holds the tokens at which an earlier try met a vector. */
export function translateOpenclC(tokens: Token[], refused: Set<Token>): Translation {
  const edits: Edits = new Map();
  const unit = new Unit(tokens);
  tokens.forEach((token, at) => {
    const isSecondLong = token.text === 'long' && tokens[at - 1]?.text === 'long';
    if (isSecondLong || /^#pragma (?!unroll)/.test(token.text)) edits.set(token, '');
    if (token.text === '#pragma nounroll') edits.set(token, '#pragma unroll 1');
    if (tokens[at - 2]?.text === 'printf' && /%[-+ #\d.]*v\d/.test(token.text)) {
      throw new SourceError(token.place, "unsupported: CUDA's printf has no vector formats.");
    }
    if (token.text === '__typeof__')
      edits.set(token, 'weir::plain<decltype').set(tokens[closerOf(tokens, at + 1)], ')>');
  });
  translateChars(tokens, edits);
  const tables = translateSpaces(unit, edits);
  translateLiterals(unit, edits);
  translateBools(unit, edits);
  translateSwizzles(unit, refused, edits);
  translateShifts(tokens, edits);
  const kernels = translateKernels(unit, edits);
  translateChoices(tokens, refused, edits);
  translateStatementExpressions(tokens, edits);

  const lines = tokens.map((_, at) => textAt(tokens, at, edits));
  if (has(tokens, /^weir_dimensions$/)) {
    lines.push(`__constant__ uint ${WORK_DIMENSIONS}; inline uint weir_dimensions() { return ${WORK_DIMENSIONS}; }`);
    tables.push(WORK_DIMENSIONS);
  }
  if (kernels.some(({ parameters }) => parameters.some(({ kind }) => kind === 'constant')))
    lines.push(constantArena(tables));
  return { text: lines.join('\n'), kernels };
}
