import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { preprocess } from '../../c/preprocess.ts';
import { SourceError, type Token } from '../../c/tokens.ts';
import { CUDA_MACROS, Unit } from '../../c/unit.ts';
import { characterColumn } from '../../model/line-map.ts';
import { CUDA_SOURCE_OPTION } from '../../plan/language.ts';
import { packageRoot } from '../../system/paths.ts';
import { BuildError } from '../backend.ts';
import { formatMessage, inOpenclTerms, messagesOf, SOURCE_NAME, type Message } from './log.ts';
import type { Nvrtc, Output } from './nvrtc.ts';
import { translateOptions } from './options.ts';
import { describeCudaKernels, type KernelInfo } from './source/kernels.ts';
import { translateOpenclC } from './source/translate.ts';
import { cppWord } from './source/words.ts';

export interface Compiled {
  log: string;
  /** With what the assembler says of each kernel. */
  rawLog: string;
  ptx: string;
  image: Buffer;
  kernels: (KernelInfo & { symbol: string })[];
  isCudaSource: boolean;
  /** What NVRTC was told of arithmetic and registers. */
  flags: string[];
}

type Attempt = Pick<Compiled, 'kernels'> & { code: Output['code']; messages: Message[]; log: string };

/** What C allows: narrowing in braces, a repeated const, jumps past initialisers, unused names, OpenCL's attributes. */
const C_IS_NOT_CPP = '--diag-suppress=2361,2362,83,546,177,550,1097,2464,68,186,1835,114,3012,3013';
const ASSEMBLER_VERBOSE = '--ptxas-options=-v';
const KERNEL_FILE = '<kernel>';
const MEETS_A_VECTOR = /must have bool type|has no member/;
const HOST_HEADERS =
  'cuda.h cuda_runtime.h device_launch_parameters.h assert.h cassert float.h cfloat limits.h climits math.h cmath stdint.h cstdint stdio.h cstdio stdlib.h cstdlib';

let files: Record<string, string> | undefined;

function preludeFiles(): Record<string, string> {
  const folder = join(packageRoot, 'kernels', 'cuda');
  return (files ??= Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]),
  ));
}

/** Drops the prelude's unused constants from the PTX, and the comments that NVRTC puts around each `asm`. */
function withoutClutter(ptx: string): string {
  return ptx
    .replace(/^\.global .* (_ZN\w*4weir\w+)( = .*)?;\n/gm, (line, name: string) =>
      ptx.indexOf(name) === ptx.lastIndexOf(name) ? '' : line,
    )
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
    names: [],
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

function compileCudaCpp(nvrtc: Nvrtc, source: string, tokens: Token[], options: string[]): Attempt {
  const kernels = describeCudaKernels(new Unit(tokens));
  const headers = Object.fromEntries(HOST_HEADERS.split(' ').map((name) => [name, '#include "standard.cuh"\n']));
  const { code, log } = nvrtc.compile({
    name: SOURCE_NAME,
    source,
    headers: { ...headers, 'standard.cuh': preludeFiles()['standard.cuh'] },
    options: [
      ...options,
      ...(nvrtc.includeFolder ? [`-I${nvrtc.includeFolder}`, `-I${nvrtc.includeFolder}/cccl`] : []),
    ],
    names: kernels.map(({ name }) => name),
  });
  const lines = source.split(/\r?\n/);
  return {
    code,
    log,
    messages: messagesOf(log).map((message) => ({
      ...message,
      column: characterColumn(lines[(message.line ?? 0) - 1] ?? '', message.column),
    })),
    kernels: kernels.map((kernel, at) => ({ ...kernel, symbol: code?.symbols[at] ?? '' })),
  };
}

/** Compiles OpenCL C, or CUDA C++, for a compute capability such as 90. It needs no GPU. Throws `BuildError`. */
export function compile(nvrtc: Nvrtc, capability: number, source: string, given: string[]): Compiled {
  const { directives, flags, flushesDenormals } = translateOptions(given);
  const isCudaSource = given.includes(CUDA_SOURCE_OPTION);
  const lines = source.split(/\r?\n/);
  const sources = [
    { file: '<command line>', text: directives },
    { file: KERNEL_FILE, text: source },
  ];
  const attempt = (): Attempt => {
    const common = [nvrtc.target(capability), ASSEMBLER_VERBOSE];
    if (isCudaSource) {
      const macros = { ...CUDA_MACROS, __CUDA_ARCH__: `${capability}0` };
      return compileCudaCpp(nvrtc, source, preprocess(sources, { macros, isLenient: true }), [...common, ...flags]);
    }
    const tokens = preprocess([{ file: '<built-in>', text: preludeFiles()['predefined.h'] }, ...sources]);
    if (tokens.some(({ text }) => text === '#pragma OPENCL FP_CONTRACT OFF')) flags.push('--fmad=false');
    const flush = `-DWEIR_FLUSH="${flushesDenormals ? '.ftz' : ''}"`;
    return compileOpenclC(nvrtc, tokens, [...common, '-std=c++20', '-default-device', C_IS_NOT_CPP, flush, ...flags]);
  };
  try {
    const { code, messages, kernels, log: raw } = attempt();
    const log = messages.map((message) => formatMessage(message, lines)).join('');
    if (!code) throw new BuildError('NVRTC could not compile the program.', log || raw);
    return { log, rawLog: raw, ptx: withoutClutter(code.ptx), image: code.image, kernels, isCudaSource, flags };
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    const { file, line, column } = error.place;
    const message = { severity: 'error', text: error.message, line: file === KERNEL_FILE ? line : null, column };
    throw new BuildError(error.message, formatMessage(message, lines));
  }
}
