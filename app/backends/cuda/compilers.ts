// What the compilation of OpenCL C and that of CUDA C++ share.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Parameter } from '../../c/kernels.ts';
import { packageRoot } from '../../system/paths.ts';
import type { Message } from './log.ts';
import type { Nvcc } from './nvcc.ts';
import type { Nvrtc, Output } from './nvrtc.ts';
import type { KernelInfo } from './source/kernels.ts';

export interface Compilers {
  nvrtc: Nvrtc;
  /** Looked for only when a source needs it. */
  nvcc(): Nvcc | undefined;
}

export interface CompiledParameter extends Parameter {
  /** In CUDA C++, an expression for the type of its value, or of what it points to. */
  valueType?: string;
  /** In the module, where it stands for a `__constant__` variable. */
  symbol?: string;
}

export interface CompiledKernel extends KernelInfo {
  symbol: string;
  parameters: CompiledParameter[];
  /** It synchronises its whole grid. */
  isCooperative?: boolean;
}

export interface Attempt extends Output {
  /** `NVRTC`, or `nvcc` with its version. */
  compiler: string;
  kernels: CompiledKernel[];
  messages: Message[];
}

export const ASSEMBLER_VERBOSE = '--ptxas-options=-v';
export const KERNEL_FILE = '<kernel>';

let files: Record<string, string> | undefined;

export function preludeFiles(): Record<string, string> {
  const folder = join(packageRoot, 'kernels', 'cuda');
  return (files ??= Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]),
  ));
}
