import { macroOption, splitOptions } from '../../c/options.ts';
import { Unsupported } from '../../model/errors.ts';
import { CUDA_KERNEL_OPTION, CUDA_SOURCE_OPTION } from '../../plan/language.ts';

export interface Options {
  /** The `#define` and `#undef` lines that the options stand for. */
  directives: string;
  /** Those that are no macros, as NVRTC spells them. */
  flags: string[];
  flushesDenormals: boolean;
  /** The instances and overloads that are asked for by name. */
  kernels: string[];
}

/** They permit what NVRTC does anyway, or what it has no switch for. */
const WITHOUT_EFFECT =
  /^(-cl-(mad-enable|no-signed-zeros|finite-math-only|strict-aliasing|kernel-arg-info|uniform-work-group-size|nv-verbose|std=.*)|-Werror|-g|-I.*)$/;

const FLAGS: [RegExp, string][] = [
  [/^-cl-(fast-relaxed-math|unsafe-math-optimizations)$/, '--use_fast_math'],
  [/^-cl-denorms-are-zero$/, '--ftz=true'],
  [/^-cl-opt-disable$/, '--device-debug'],
  [/^-cl-nv-maxrregcount=(\d+)$/, '--maxrregcount=$1'],
  [/^-w$/, '-w'],
];

function flagsFor(option: string, isCudaSource: boolean): string[] {
  const known = FLAGS.find(([pattern]) => pattern.test(option));
  if (known) return [option.replace(...known)];
  if (WITHOUT_EFFECT.test(option) || [CUDA_SOURCE_OPTION, '-cl-fp32-correctly-rounded-divide-sqrt'].includes(option))
    return [];
  if (isCudaSource && !option.startsWith('-cl-')) return [option];
  throw new Unsupported(`CUDA has nothing like the build option ${option}.`);
}

/** OpenCL C gets the arithmetic that NVIDIA's OpenCL gives it. CUDA C++ keeps its compiler's defaults. */
export function translateOptions(given: string[]): Options {
  const isCudaSource = given.includes(CUDA_SOURCE_OPTION);
  const named = given.filter((option) => option.startsWith(CUDA_KERNEL_OPTION));
  // An experiment's options come one by one. Split again, a macro's value could pass for an option of nvcc.
  const options = isCudaSource ? given.filter((option) => !named.includes(option)) : splitOptions(given);
  const macros = options
    .flatMap((option) => macroOption(option) ?? [])
    .map(({ name, value }) => (value === null ? `#undef ${name}` : `#define ${name} ${value}`));
  const flags = options.flatMap((option) => (/^-[DU]/.test(option) ? [] : flagsFor(option, isCudaSource)));
  if (options.includes('-cl-fast-relaxed-math')) macros.push('#define __FAST_RELAXED_MATH__ 1');
  const isFast = flags.includes('--use_fast_math');
  if (!isCudaSource && !isFast && !options.includes('-cl-fp32-correctly-rounded-divide-sqrt')) {
    flags.push('--prec-div=false', '--prec-sqrt=false');
  }
  return {
    directives: macros.join('\n'),
    // In nvcc's options a word may repeat, as -Xptxas does.
    flags: isCudaSource ? flags : [...new Set(flags)],
    kernels: named.map((option) => option.slice(CUDA_KERNEL_OPTION.length)),
    flushesDenormals: isFast || flags.includes('--ftz=true'),
  };
}
