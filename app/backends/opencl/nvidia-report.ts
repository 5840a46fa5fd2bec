import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import koffi from 'koffi';
import type { CompilerReport } from '../../model/devices/compiler.ts';
import { PARAMETER_INFO_OPTION } from '../../plan/resources.ts';
import { writeFileAtomically } from '../../system/atomic-write.ts';
import { sha256 } from '../../system/hash.ts';
import { weirHome } from '../../system/paths.ts';
import { ptxListing } from '../listing.ts';
import { build, type ReportSubject } from './build.ts';
import { queryBytes } from './status.ts';

export const NVIDIA_VERBOSE = '-cl-nv-verbose';

const PROGRAM_BINARY_SIZES = 0x1165;
const PROGRAM_BINARIES = 0x1166;

function ptxOf({ owner: { cl }, program }: ReportSubject): string {
  const size = queryBytes((...query) => cl.GetProgramInfo(program, PROGRAM_BINARY_SIZES, ...query));
  const binary = Buffer.allocUnsafeSlow(size.length === 8 ? Number(size.readBigUInt64LE()) : 0);
  if (binary.length === 0) return '';
  const status = cl.GetProgramInfo(program, PROGRAM_BINARIES, 8, BigUint64Array.of(koffi.address(binary)), null);
  return status === 0 ? binary.toString().replaceAll('\0', '') : '';
}

function logOfUncachedBuild({ owner, source, options }: ReportSubject): string {
  const { cl, context } = owner;
  // The driver's cache is also keyed by the PTX, so only new code, not a macro or a comment, forces a real build.
  const unseen = `${source}\n__kernel void weir_${randomBytes(8).toString('hex')}(__global int *weir_out) { *weir_out = 0; }\n`;
  const program = cl.CreateProgramWithSource(context, 1, [unseen], null, null);
  if (!program) return '';
  const plain = options.filter((option) => option !== PARAMETER_INFO_OPTION);
  const { log } = build(owner, program, [...plain, NVIDIA_VERBOSE]);
  cl.ReleaseProgram(program);
  return log;
}

/** A build from the driver's cache has no log, so Weir keeps each one, and builds again only where it has none. */
function assemblerLog(subject: ReportSubject, ptx: string): string {
  const path = join(weirHome(), 'cache', 'ptxas', sha256(`${subject.options.join(' ')}\n${ptx}`));
  try {
    return readFileSync(path, 'utf8');
  } catch {
    const log = subject.log.includes('ptxas') ? subject.log : logOfUncachedBuild(subject);
    try {
      if (log.includes('ptxas')) writeFileAtomically(path, log);
    } catch {
      // The copy only saves time: without it, the next run builds again.
    }
    return log;
  }
}

export function nvidiaReport(subject: ReportSubject, kernels: CompilerReport['kernels']): CompilerReport {
  const ptx = ptxOf(subject);
  const entries = ptx ? assemblerLog(subject, ptx).split('Compiling entry function ') : [];
  const remarks: string[] = [];
  const described = kernels.map((kernel) => {
    const { name } = kernel;
    const entry = entries.find((text) => text.startsWith(`'${name}'`));
    if (!entry) return kernel;
    const count = (what: string): number => Number(new RegExp(`(\\d+) ${what}`).exec(entry)?.[1] ?? 0);
    const spilled = count('bytes spill stores');
    if (spilled > 0) remarks.push(`${name}: out of registers, it spills ${spilled} bytes to memory.`);
    return {
      name,
      registers: count('registers'),
      privateBytes: count('bytes stack frame'),
      localBytes: count('bytes smem'),
    };
  });
  const names = kernels.map(({ name }) => name);
  return { kernels: described, remarks, listing: ptx ? ptxListing(ptx, names) : null };
}
