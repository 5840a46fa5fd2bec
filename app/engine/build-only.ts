import type { Runtime, Session } from '../backends/backend.ts';
import { ProgramCache } from './program-cache.ts';

export interface BuildRequest {
  runtime: Runtime;
  identity: string;
  source: string;
  options: string[];
}

export interface BuildOutcome {
  log: string;
}

/** Compiles, and launches nothing. */
export function buildOnly(session: Session, { source, options }: BuildRequest): BuildOutcome {
  const program = new ProgramCache(session).build(source, options);
  program.release();
  return { log: program.log };
}
