import { BuildError, releasing, type PlannedLaunch, type Runtime, type Session } from '../backends/backend.ts';
import type { CompilerReport } from '../model/devices/compiler.ts';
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
