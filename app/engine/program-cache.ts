import type { Program, Session } from '../backends/backend.ts';

export interface BuiltProgram {
  program: Program;
  seconds: number;
  /** Launch shapes that have run. PoCL compiles again for each new one. */
  launched: Set<string>;
}

const MAX_PROGRAMS = 512;

export class ProgramCache {
  private readonly programs = new Map<string, BuiltProgram>();
  private readonly session: Session;

  constructor(session: Session) {
    this.session = session;
  }

  get(source: string, options: string[]): BuiltProgram {
    const key = `${options.join(' ')}\n${source}`;
    let built = this.programs.get(key);
    if (built) return built;

    if (this.programs.size >= MAX_PROGRAMS) {
      const [[oldestKey, oldest]] = this.programs;
      this.programs.delete(oldestKey);
      oldest.program.release();
    }
    const started = performance.now();
    const program = this.session.build(source, options);
    built = { program, seconds: (performance.now() - started) / 1000, launched: new Set() };
    this.programs.set(key, built);
    return built;
  }
}
