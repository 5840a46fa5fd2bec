import { BuildError, releasing, type PlannedLaunch, type Runtime, type Session } from '../backends/backend.ts';
import type { CompilerReport } from '../model/devices/compiler.ts';
import { PARAMETER_INFO_OPTION } from '../plan/resources.ts';
import { ProgramCache } from './program-cache.ts';

export interface BuildRequest {
  runtime: Runtime;
  identity: string;
  source: string;
  options: string[];
  /** Asks for the compiler's report on the kernels of these launches, or on all where none is in the program. */
  reportOn?: (Omit<PlannedLaunch, 'kernel'> & { kernel: string | null })[];
}

export interface BuildOutcome {
  log: string;
  /** Why it did not build, in the driver's few words. */
  failure?: string;
  report?: CompilerReport;
}

/** Compiles, and launches nothing. */
export function buildOnly(session: Session, { source, options, reportOn }: BuildRequest): BuildOutcome {
  try {
    const program = new ProgramCache(session).build(source, options);
    return releasing([program], () => {
      if (!reportOn) return { log: program.log };
      const all = program.kernels();
      const planned = reportOn.flatMap(({ kernel, ...sizes }) =>
        all.filter((name) => name === (kernel ?? name)).map((name) => ({ ...sizes, kernel: name })),
      );
      const kernels = planned.length > 0 ? [...new Set(planned.map(({ kernel }) => kernel))] : all;
      return { log: program.log, report: program.report(kernels, planned) };
    });
  } catch (error) {
    if (error instanceof BuildError) return { log: error.log, failure: error.message };
    throw error;
  }
}

/** Leaves in the caches all that a case will ask of the compiler before its first launch. */
export function buildAhead(session: Session, { source, options }: BuildRequest): { log: string; seconds: number } {
  const { program, seconds } = new ProgramCache(session).get(source, options);
  return releasing([program], () => {
    const kernels = program.kernels();
    program.report(kernels);
    // A typedef takes another build to resolve, and most of a source's kernels have the same ones.
    if (options.includes(PARAMETER_INFO_OPTION) && kernels.length > 0) program.signature(kernels[0]);
    return { log: program.log, seconds };
  });
}
