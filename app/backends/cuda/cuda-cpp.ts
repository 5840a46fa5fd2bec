// Compiles CUDA C++: through NVRTC, which is quick and takes device code alone, or else through nvcc.
import { cudaKernels } from '../../c/kernels.ts';
import { preprocess } from '../../c/preprocess.ts';
import { templateParameterNames } from '../../c/templates.ts';
import { spell, tokenize, type Token } from '../../c/tokens.ts';
import { CUDA_MACROS, Unit } from '../../c/unit.ts';
import { ASSEMBLER_VERBOSE, KERNEL_FILE, preludeFiles, type Attempt, type Compilers } from './compilers.ts';
import { columnIn, messagesOf, SOURCE_NAME, type Message } from './log.ts';
import type { Nvcc } from './nvcc.ts';
import type { Nvrtc, Output } from './nvrtc.ts';
import type { Options } from './options.ts';
import { Ptx } from './ptx.ts';
import { inquiryOf, subjectsOf, TYPE_CODES, type Subject } from './source/inquiry.ts';
import { describeCudaKernels } from './source/signature.ts';

/** kernels/cuda/standard.cuh stands in for these under NVRTC. */
const HOST_HEADERS =
  'cuda.h cuda_runtime.h device_launch_parameters.h assert.h cassert float.h cfloat limits.h climits math.h cmath stdint.h cstdint stdio.h cstdio stdlib.h cstdlib'.split(
    ' ',
  );
const NUMBER_HEADERS = /^cuda_(fp\d+|bf16)\.h$/;

const NVRTC_OPTION = /^--?(default-device|device-as-default|device-int128|device-float128|minimal|builtin-)/;
const OWN_TARGET = /^(-arch|--gpu-architecture|-gencode|--generate-code)\b/;
/** What NVRTC says of host code, and of the headers and options that it lacks. */
const BEYOND_NVRTC = /(could not|cannot) open source file|JIT mode|unrecognized option|invalid value for/i;
/** It says these of what a host's header would have declared, and of a slip too. */
const MAYBE_BEYOND_NVRTC = /is undefined|name followed by "::"|namespace.* has no member|must be a namespace name/;
const UNDECLARED = /is undefined|has no member|name followed by "::"|cannot determine which instance/;
const NEEDS_NVCC =
  'This source needs nvcc, since NVRTC takes no host code and no system headers, and none that suits the driver was found. ' +
  "Add nvcc to Weir's runtimes, install the CUDA Toolkit, or set WEIR_NVCC.";

/** They steer the headers that the compiler includes before the source. */
const EARLY_MACRO = /^#define (NDEBUG|_\w+|CUDA_\w+) (\w*)$/;

interface Tool {
  name: string;
  macros: Record<string, string>;
  compile(text: string, flags: string[]): Output;
  target(capability: number): string;
}

function nvrtcTool(nvrtc: Nvrtc): Tool {
  const { includeFolder } = nvrtc;
  const standIns = Object.fromEntries(HOST_HEADERS.map((name) => [name, '#include "standard.cuh"\n']));
  const headers = { ...standIns, 'standard.cuh': preludeFiles()['standard.cuh'] };
  const folders = includeFolder ? [`-I${includeFolder}`, `-I${includeFolder}/cccl`] : [];
  return {
    name: 'NVRTC',
    macros: CUDA_MACROS,
    target: (capability) => nvrtc.target(capability),
    compile: (source, flags) => nvrtc.compile({ name: SOURCE_NAME, source, headers, options: [...flags, ...folders] }),
  };
}

function nvccTool(nvcc: Nvcc): Tool {
  const macros = Object.entries(CUDA_MACROS).filter(([name]) => name !== '__CUDACC_RTC__');
  return { ...nvcc, name: `nvcc ${nvcc.version}`, macros: { ...Object.fromEntries(macros), __NVCC__: '1' } };
}

/**
 * Macros are written into the source, since nvcc hands its options to a shell. One with the name of a template's
 * parameter would break that template, so it follows the source, where only the names of kernels see it.
 */
function macrosOf(directives: string, source: string): { flags: string[]; before: string[]; after: string[] } {
  // Each load of a module has fresh variables, so a rebuild for their sake needs no new code.
  const lines = directives.split('\n').filter((line) => line && !line.startsWith('#define WEIR_BUILD '));
  const parameters = lines.length > 0 ? templateParameterNames(tokenize(source)) : new Set();
  const isLate = (line: string): boolean => parameters.has(line.split(' ')[1]);
  const early = lines.filter((line) => EARLY_MACRO.test(line) && !isLate(line));
  return {
    flags: early.map((line) => line.replace(EARLY_MACRO, '-D$1=$2')),
    before: lines.filter((line) => !isLate(line)),
    after: lines.filter(isLate),
  };
}

const isError = ({ severity }: Message): boolean => severity === 'error';

class Job {
  private readonly capability: number;
  private readonly source: string;
  private readonly options: Options;
  private readonly macros: ReturnType<typeof macrosOf>;

  constructor(capability: number, source: string, options: Options) {
    this.capability = capability;
    this.source = source;
    this.options = options;
    this.macros = macrosOf(options.directives, source);
  }

  /** The source as a tool reads it, with the headers that it leaves to that tool. */
  read({ macros }: Tool): { unit: Unit; headers: string[] } {
    const headers: string[] = [];
    const onLine = ([hash, word, ...name]: Token[]): void => {
      if (hash.text === '#' && word?.text === 'include') headers.push(spell(name).slice(1, -1));
    };
    const sources = [
      { file: '<command line>', text: this.macros.before.join('\n') },
      { file: KERNEL_FILE, text: this.source },
    ];
    const all = { ...macros, __CUDA_ARCH__: `${this.capability}0` };
    return { unit: new Unit(preprocess(sources, { macros: all, isLenient: true, onLine })), headers };
  }

  attempt(tool: Tool, unit = this.read(tool).unit, subjects = subjectsOf(unit, this.options.kernels)): Attempt {
    const { before, after, flags: early } = this.macros;
    const { flags } = this.options;
    const own = this.source.split(/\r?\n/);
    const ahead = [...own, '', ...preludeFiles()['probe.cuh'].split('\n'), TYPE_CODES, ...after];
    const text = [...before, `#line 1 "${SOURCE_NAME}"`, ...ahead, ...subjects.map(inquiryOf), ''].join('\n');
    const target = flags.some((flag) => OWN_TARGET.test(flag)) ? [] : [tool.target(this.capability)];
    const { code, log } = tool.compile(text, [...target, ASSEMBLER_VERBOSE, ...early, ...flags]);

    const all = messagesOf(log);
    const isOwn = ({ line }: Message): boolean => (line ?? 0) <= own.length;
    const messages = all.filter(isOwn).map((message) => located(message, own));
    const outcome = { compiler: tool.name, code, log, messages, kernels: [] };
    if (code) {
      // Its error says how to name an instance.
      if (subjects.every(({ variable }) => variable) && this.options.kernels.length === 0) cudaKernels(unit);
      return { ...outcome, kernels: describeCudaKernels(subjects, new Ptx(code.ptx), unit) };
    }
    const first = all.find(isError);
    if (!first || messages.some(isError)) return outcome;

    const subjectAt = ({ line }: Message): Subject | undefined => subjects[(line ?? 0) - ahead.length - 1];
    const failed = all.filter((message) => isError(message) && UNDECLARED.test(message.text)).map(subjectAt);
    // Weir does not see the macros of system headers, so it may have read a branch that the compiler skips.
    const kept = subjects.filter((subject) => subject.isWanted || !failed.includes(subject));
    if (subjectAt(first) && kept.length < subjects.length) return this.attempt(tool, unit, kept);
    return { ...outcome, messages: [...messages, afterTheSource(first, subjectAt(first), own.length)] };
  }
}

function located(message: Message, lines: string[]): Message {
  const text = message.text.replace(
    /^(\S+): No such file or directory/,
    'Cannot find the header $1. Add its folder under include.',
  );
  return { ...message, text, column: columnIn(lines[(message.line ?? 0) - 1] ?? '', message) };
}

/** An error in the lines that Weir added belongs to the kernel that was asked for, or to something left open. */
function afterTheSource({ severity, text }: Message, subject: Subject | undefined, lastLine: number): Message {
  if (!subject) return { severity, text: `At the end of the source: ${text}`, line: lastLine - 1, column: 1 };
  const declaration = subject.variable ?? subject.definitions[0].declaration;
  const { line, column } = (declaration.name ?? declaration.type[0]).place;
  const advice =
    "Check its arguments against the template's parameters. An overload also needs its types, as in k<4>(float *).";
  return { severity, text: `There is no kernel ${subject.name}: ${text}. ${advice}`, line, column };
}

export function compileCudaCpp(compilers: Compilers, capability: number, source: string, options: Options): Attempt {
  const [job, nvrtc] = [new Job(capability, source, options), nvrtcTool(compilers.nvrtc)];
  const { unit, headers } = job.read(nvrtc);
  const mayUseNvcc = !options.flags.some((flag) => NVRTC_OPTION.test(flag));
  const hasSystemHeaders = headers.some((name) => !HOST_HEADERS.includes(name) && !NUMBER_HEADERS.test(name));
  const preferred = mayUseNvcc && hasSystemHeaders && compilers.nvcc();
  if (preferred) return job.attempt(nvccTool(preferred));

  const tried = job.attempt(nvrtc, unit);
  const errors = tried.code || !mayUseNvcc ? [] : tried.messages.filter(isError);
  const beyond = errors.find(({ text }) => BEYOND_NVRTC.test(text));
  if (!beyond && !errors.some(({ text }) => MAYBE_BEYOND_NVRTC.test(text))) return tried;
  const nvcc = compilers.nvcc();
  if (nvcc) return job.attempt(nvccTool(nvcc));
  return beyond ? { ...tried, messages: [{ ...beyond, text: `${NEEDS_NVCC} NVRTC says: ${beyond.text}` }] } : tried;
}
