import koffi from 'koffi';
import type { Handle } from '../foreign.ts';
import type { Context } from './memory.ts';
import { queryBytes, queryText } from './status.ts';

const PROGRAM_BINARY_SIZES = 0x1165;
const PROGRAM_BINARIES = 0x1166;
const PROGRAM_BUILD_LOG = 0x1183;

/** What clGetKernelWorkGroupInfo can be asked. */
export const GROUP_INFO = { SIZE: 0x11b0, REQUIRED_SIZE: 0x11b1, LOCAL_MEM_SIZE: 0x11b2, PRIVATE_MEM_SIZE: 0x11b4 };

/** A built program whose compiler is asked for a report. There is one for each program, as long as that lives. */
export interface ReportSubject {
  owner: Context;
  program: Handle;
  source: string;
  options: string[];
  log: string;
  /** Asks clGetKernelWorkGroupInfo for `count` words. */
  groupInfo: (kernel: string, query: number, count: number) => number[];
}

export function build({ cl, device }: Context, program: Handle, options: string[]): { status: number; log: string } {
  const status = cl.BuildProgram(program, 1, BigUint64Array.of(device), options.join(' '), null, null);
  return { status, log: queryText((...query) => cl.GetProgramBuildInfo(program, device, PROGRAM_BUILD_LOG, ...query)) };
}

/** Empty where the driver gives none. */
export function binaryOf({ owner: { cl }, program }: ReportSubject): Buffer {
  const size = queryBytes((...query) => cl.GetProgramInfo(program, PROGRAM_BINARY_SIZES, ...query));
  const binary = Buffer.allocUnsafeSlow(size.length === 8 ? Number(size.readBigUInt64LE()) : 0);
  if (binary.length === 0) return binary;
  const status = cl.GetProgramInfo(program, PROGRAM_BINARIES, 8, BigUint64Array.of(koffi.address(binary)), null);
  return status === 0 ? binary : Buffer.alloc(0);
}
