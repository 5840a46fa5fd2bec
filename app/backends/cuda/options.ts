import { Unsupported } from '../../model/errors.ts';
import { CUDA_SOURCE_OPTION } from '../../plan/language.ts';

export interface Options {
  /** The `#define` and `#undef` lines that the options stand for. */
  directives: string;
  /** Those that are no macros, as NVRTC spells them. */
  flags: string[];
  flushesDenormals: boolean;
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

/** OpenCL C gets the arithmetic that NVIDIA's OpenCL gives it. CUDA C++ keeps NVRTC's own defaults. */
export function translateOptions(given: string[]): Options {
  const options: string[] = given.join(' ').match(/-[DUI]\s*\S+|\S+/g) ?? [];
  const isCudaSource = options.includes(CUDA_SOURCE_OPTION);
  const macros = options.flatMap((option) => {
    const [, verb, name, value = '1'] = /^-([DU])\s*([^=]+)(?:=(.*))?$/.exec(option) ?? [];
    return verb ? (verb === 'D' ? `#define ${name} ${value}` : `#undef ${name}`) : [];
  });
  const flags = options.flatMap((option) =>
    /^-[DU]/.test(option) ? (isCudaSource ? option.replace(/\s+/, '') : []) : flagsFor(option, isCudaSource),
  );
  if (options.includes('-cl-fast-relaxed-math')) macros.push('#define __FAST_RELAXED_MATH__ 1');
  const isFast = flags.includes('--use_fast_math');
  if (!isCudaSource && !isFast && !options.includes('-cl-fp32-correctly-rounded-divide-sqrt')) {
    flags.push('--prec-div=false', '--prec-sqrt=false');
  }
  return {
    directives: macros.join('\n'),
    flags: [...new Set(flags)],
    flushesDenormals: isFast || flags.includes('--ftz=true'),
  };
}
