import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CompilerReport } from '../../model/devices/compiler.ts';
import { PARAMETER_INFO_OPTION } from '../../plan/resources.ts';
import { writeFileAtomically } from '../../system/atomic-write.ts';
import { sha256 } from '../../system/hash.ts';
import { weirHome } from '../../system/paths.ts';
import { ptxListing } from '../listing.ts';
import { assembledKernel, spillRemarks } from '../ptxas.ts';
import { binaryOf, build, type ReportSubject } from './build.ts';

export const NVIDIA_VERBOSE = '-cl-nv-verbose';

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
  const ptx = binaryOf(subject).toString().replaceAll('\0', '');
  const log = ptx ? assemblerLog(subject, ptx) : '';
  const described = kernels.map((kernel) => ({ ...kernel, ...assembledKernel(log, kernel.name) }));
  const names = kernels.map(({ name }) => name);
  return { kernels: described, remarks: spillRemarks(described), listing: ptx ? ptxListing(ptx, names) : null };
}
