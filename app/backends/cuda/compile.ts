import { preprocess } from '../../c/preprocess.ts';
import { SourceError, type Token } from '../../c/tokens.ts';
import { CUDA_SOURCE_OPTION } from '../../plan/language.ts';
import { BuildError } from '../backend.ts';
import { ASSEMBLER_VERBOSE, KERNEL_FILE, preludeFiles, type Attempt, type Compilers } from './compilers.ts';
import { compileCudaCpp } from './cuda-cpp.ts';
import { formatMessage, inOpenclTerms, messagesOf, SOURCE_NAME } from './log.ts';
import type { Nvrtc } from './nvrtc.ts';
import { translateOptions } from './options.ts';
import { translateOpenclC } from './source/translate.ts';
import { cppWord } from './source/words.ts';

export interface Compiled extends Pick<Attempt, 'kernels' | 'compiler'> {
  log: string;
  /** With what the assembler says of each kernel. */
  rawLog: string;
  ptx: string;
  image: Buffer;
  isCudaSource: boolean;
  /** What the compiler was told of arithmetic and registers. */
  flags: string[];
}

/** What C allows: narrowing in braces, a repeated const, jumps past initialisers, unused names, OpenCL's attributes. */
const C_IS_NOT_CPP = '--diag-suppress=2361,2362,83,546,177,550,1097,2464,68,186,1835,114,3012,3013';
const MEETS_A_VECTOR = /must have bool type|has no member/;

/** Drops unused constants of the prelude and of NVRTC, and Weir's inquiries from the PTX, and the comments that NVRTC puts around each `asm`. */
function withoutClutter(ptx: string): string {
  return ptx
    .replace(/^\.global .* (_ZN\w*(?:4weir|2nv6target)\w+)( = .*)?;\n/gm, (line, name: string) =>
      ptx.indexOf(name) === ptx.lastIndexOf(name) ? '' : line,
    )
    .replace(/^.*\.global .* weir_(at|fact)_\w+( = .*)?;\n/gm, '')
    .replace(/^(\.\w+ )*\.entry [^;{]*;\n/gm, '')
    .replace(/^\t\/\/ (begin|end) inline asm\n/gm, '');
}

function compileOpenclC(nvrtc: Nvrtc, tokens: Token[], options: string[], refused = new Set<Token>()): Attempt {
  const { text, kernels } = translateOpenclC(tokens, refused);
  const headers = { ...preludeFiles(), [SOURCE_NAME]: text };
  const { code, log } = nvrtc.compile({
    name: 'prelude',
    source: preludeFiles()['prelude.cuh'],
    headers,
    options,
  });
  const found = messagesOf(log).map((message) => ({
    ...message,
    token: message.line === null ? undefined : (tokens.at(message.line - 1) ?? tokens.at(-1)),
  }));
  const blamed = found.flatMap(({ text, token }) =>
    token && !refused.has(token) && MEETS_A_VECTOR.test(text) ? token : [],
  );
  if (!code && blamed.length > 0) return compileOpenclC(nvrtc, tokens, options, new Set([...refused, ...blamed]));
  return {
    compiler: 'NVRTC',
    code,
    log,
    kernels: kernels.map((kernel) => ({ ...kernel, symbol: cppWord(kernel.name) })),
    messages: found.map(({ severity, text, token }) => ({
      severity,
      text: inOpenclTerms(text),
      line: token?.place.line ?? null,
      column: token?.place.column ?? 1,
    })),
  };
}

/** Compiles OpenCL C, or CUDA C++, for a compute capability such as 90. It needs no GPU. Throws `BuildError`. */
export function compile(compilers: Compilers, capability: number, source: string, given: string[]): Compiled {
  const options = translateOptions(given);
  const { directives, flags, flushesDenormals } = options;
  const isCudaSource = given.includes(CUDA_SOURCE_OPTION);
  const lines = source.split(/\r?\n/);
  const attempt = (): Attempt => {
    if (isCudaSource) return compileCudaCpp(compilers, capability, source, options);
    const { nvrtc } = compilers;
    const common = [nvrtc.target(capability), ASSEMBLER_VERBOSE];
    const sources = [
      { file: '<command line>', text: directives },
      { file: KERNEL_FILE, text: source },
    ];
    const tokens = preprocess([{ file: '<built-in>', text: preludeFiles()['predefined.h'] }, ...sources]);
    if (tokens.some(({ text }) => text === '#pragma OPENCL FP_CONTRACT OFF')) flags.push('--fmad=false');
    const modes = [
      `-DWEIR_FLUSH="${flushesDenormals ? '.ftz' : ''}"`,
      `-DWEIR_FAST_MATH=${flags.includes('--use_fast_math')}`,
    ];
    return compileOpenclC(nvrtc, tokens, [
      ...common,
      '-std=c++20',
      '-default-device',
      C_IS_NOT_CPP,
      ...modes,
      ...flags,
    ]);
  };
  try {
    const { code, messages, kernels, compiler, log: raw } = attempt();
    const log = messages.map((message) => formatMessage(message, lines)).join('');
    if (!code) throw new BuildError(`${compiler} could not compile the program.`, log || raw);
    return {
      log,
      rawLog: raw,
      ptx: withoutClutter(code.ptx),
      image: code.image,
      kernels,
      compiler,
      isCudaSource,
      flags,
    };
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    const { file, line, column } = error.place;
    const message = { severity: 'error', text: error.message, line: file === KERNEL_FILE ? line : null, column };
    throw new BuildError(error.message, formatMessage(message, lines));
  }
}
