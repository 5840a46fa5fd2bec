// The languages that a driver compiles. Code asks a source's language and a device's abilities, never for an API.
import { cudaKernels, openclKernels, type Kernel } from '../c/kernels.ts';
import { CUDA_MACROS, OPENCL_MACROS, type Unit } from '../c/unit.ts';
import { can, type Ability, type Device } from '../model/devices/device.ts';
import { CUDA_KERNEL_OPTION, CUDA_SOURCE_OPTION } from '../model/devices/own-options.ts';
import { Unsupported } from '../model/errors.ts';

export { CUDA_KERNEL_OPTION, CUDA_SOURCE_OPTION };

export interface SourceLanguage {
  /** What a typical compiler defines. */
  macros: Record<string, string>;
  /** `wanted` is the name that an experiment gives, which may be that of a template's instance. */
  kernelsIn(unit: Unit, wanted?: string): Kernel[];
  /** A variable of file scope without one of these words is the host's. */
  deviceWords?: RegExp;
  /** Headers that come with the compiler, though a source may name them in quotes. */
  compilerHeaders?: RegExp;
  /** For a language that only some devices compile: its files, the build option that names it, and what it needs. */
  special?: { files: RegExp; option: string; needs: Ability; refusal: string };
}

/** Every back end compiles it. */
export const OPENCL_C: SourceLanguage = { macros: OPENCL_MACROS, kernelsIn: openclKernels };

export const CUDA_CPP: SourceLanguage = {
  macros: CUDA_MACROS,
  kernelsIn: cudaKernels,
  deviceWords: /^__(device|managed)__$/,
  compilerHeaders:
    /^(cuda|cu(da_\w+|blas\w*|rand\w*|fft\w*|sparse\w*|Complex)|cooperative_groups|mma|(device|vector|driver|builtin|math|texture|sm_\d+)_\w+|std(io|lib|int|def)|math|string|assert|float|limits|time)\.h$|^(cub|thrust|cuda|cooperative_groups)\//,
  special: {
    files: /\.cuh?(\.mako)?$/i,
    option: CUDA_SOURCE_OPTION,
    needs: 'cuda-source',
    refusal: 'A .cu kernel runs only on a CUDA device.',
  },
};

const LANGUAGES = [OPENCL_C, CUDA_CPP];

export function languageOfFiles(paths: string[]): SourceLanguage {
  return LANGUAGES.find(({ special }) => paths.some((path) => special?.files.test(path))) ?? OPENCL_C;
}

export function languageOfBuild(options: string[]): SourceLanguage {
  return LANGUAGES.find(({ special }) => special && options.includes(special.option)) ?? OPENCL_C;
}

export function requireLanguage(options: string[], device: Device): void {
  const { special } = languageOfBuild(options);
  if (special && !can(device, special.needs)) throw new Unsupported(special.refusal);
}
