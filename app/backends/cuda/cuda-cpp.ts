// Compiles CUDA C++: through NVRTC, which is quick and takes device code alone, or else through nvcc.
import { cudaKernels } from '../../c/kernels.ts';
import { preprocess } from '../../c/preprocess.ts';
import { spell, type Token } from '../../c/tokens.ts';
import { CUDA_MACROS, Unit } from '../../c/unit.ts';
import { ASSEMBLER_VERBOSE, KERNEL_FILE, preludeFiles, type Attempt, type Compilers } from './compilers.ts';
import { columnIn, messagesOf, SOURCE_NAME, type Message } from './log.ts';
import { placeMacros, type PlacedMacros } from './macros.ts';
import { lacksHostCompiler, type Nvcc } from './nvcc.ts';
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

const isError = ({ severity }: Message): boolean => severity === 'error';

class Job {
  private readonly capability: number;
  private readonly source: string;
  private readonly options: Options;
  private readonly macros: PlacedMacros;

  constructor(capability: number, source: string, options: Options) {
    this.capability = capability;
    this.options = options;
    this.macros = placeMacros(options.directives, source);
    this.source = this.macros.source;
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
  const withNvcc = (): Attempt | undefined => {
    const nvcc = mayUseNvcc && compilers.nvcc();
    return nvcc ? job.attempt(nvccTool(nvcc)) : undefined;
  };
  const preferred = hasSystemHeaders ? withNvcc() : undefined;
  if (preferred?.code) return preferred;

  // NVRTC needs no host compiler, and takes a source that declares what the host's headers do, such as uint64_t.
  const tried = job.attempt(nvrtc, unit);
  if (tried.code || !mayUseNvcc) return tried;
  const errors = tried.messages.filter(isError);
  const beyond = errors.find(({ text }) => BEYOND_NVRTC.test(text));
  const mayNeedNvcc = beyond ?? errors.some(({ text }) => MAYBE_BEYOND_NVRTC.test(text));
  const other = preferred ?? (mayNeedNvcc ? withNvcc() : undefined);
  if (other && (other.code || beyond || !lacksHostCompiler(other))) return other;
  return beyond ? { ...tried, messages: [{ ...beyond, text: `${NEEDS_NVCC} NVRTC says: ${beyond.text}` }] } : tried;
}
