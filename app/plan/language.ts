import { can, type Device } from '../model/devices/device.ts';
import { Unsupported } from '../model/errors.ts';

/** Among the build options, it says that the source is CUDA C++ rather than OpenCL C. */
export const CUDA_SOURCE_OPTION = '-x=cu';

export function isCudaFile(path: string): boolean {
  return /\.cu(\.mako)?$/i.test(path);
}

export function requireLanguage(options: string[], device: Device): void {
  if (!can(device, 'cuda-source') && options.includes(CUDA_SOURCE_OPTION)) {
    throw new Unsupported('A .cu kernel runs only on a CUDA device.');
  }
}
