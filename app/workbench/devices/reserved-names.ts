import { InputError } from '../../model/errors.ts';

/** `--device` has its own meaning for these. */
const RESERVED = /^(system|local|opencl|cuda|((opencl|cuda)-)?[cg]pu)$/i;

/** For a runtime or a host, which `--device` chooses by name. */
export function requireUnreserved(name: string): void {
  if (RESERVED.test(name)) throw new InputError(`"${name}" already means a group of devices. Choose another name.`);
}
