// Reads what NVIDIA's assembler says when it is verbose, under OpenCL and NVRTC alike.
import type { CompilerReport } from '../model/devices/compiler.ts';

type Kernel = CompilerReport['kernels'][number];

/** Null where the log does not speak of this kernel, as after a build from the driver's cache. */
export function assembledKernel(log: string, symbol: string): Omit<Kernel, 'name'> | null {
  const entry = log.split('Compiling entry function ').find((text) => text.startsWith(`'${symbol}'`));
  if (!entry) return null;
  const count = (what: string): number => Number(new RegExp(`(\\d+) ${what}`).exec(entry)?.[1] ?? 0);
  return {
    registers: count('registers'),
    privateBytes: count('bytes stack frame'),
    localBytes: count('bytes smem'),
    spillBytes: count('bytes spill stores'),
  };
}

export function spillRemarks(kernels: Kernel[]): string[] {
  return kernels.flatMap(({ name, spillBytes }) =>
    spillBytes ? `${name}: out of registers, it spills ${spillBytes} bytes to memory.` : [],
  );
}
