// Builds the instrumented copy of a case's program, and holds its log.
import { product } from '../../arrays/elements.ts';
import {
  BuildError,
  releasing,
  type Memory,
  type Program,
  type Releasable,
  type Session,
} from '../../backends/backend.ts';
import { errorsOf } from '../../c/build-log.ts';
import { MARKED_FILE } from '../../explain/instrument/body.ts';
import { expand } from '../../explain/instrument/expand.ts';
import { instrument, type Instrumented } from '../../explain/instrument/instrument.ts';
import { LOG_WORDS } from '../../explain/log.ts';
import type { Places } from '../../explain/places.ts';
import { unlessThrown, Unsupported } from '../../model/errors.ts';
import { distinctBy } from '../../model/lists.ts';
import { CUDA_SOURCE_OPTION } from '../../plan/language.ts';
import { PARAMETER_INFO_OPTION } from '../../plan/resources.ts';
import type { Step } from '../../plan/workload.ts';
import type { ProgramCache } from '../program-cache.ts';

export interface InstrumentedCopy extends Instrumented, Releasable {
  /** Its launches take the plain kernel's arguments. */
  program: Program;
  log: Memory;
}

export interface Original {
  source: string;
  options: string[];
  capability: number | undefined;
  /** The device takes any pointer for a generic one. */
  isGeneric: boolean;
  places: Places;
  /** Each with its work-group. */
  steps: (Step & { local: number[] })[];
}

/** Each leaves out the lines that the last was refused for. */
const BUILDS = 3;
const REFUSED_LINE = new RegExp(`${MARKED_FILE}:(\\d+):`);

/** Throws `Unsupported` where no copy builds. */
export function buildCopy(session: Session, programs: ProgramCache, original: Original): InstrumentedCopy {
  const { source, places, steps } = original;
  const isCpp = original.options.includes(CUDA_SOURCE_OPTION);
  const kernelsIn = (asked: string): string[] => {
    const program = session.build(
      asked,
      original.options.filter((option) => option !== PARAMETER_INFO_OPTION),
    );
    return releasing([program], () => program.kernels());
  };
  const kernelsOf = (asked: string): string[] | null =>
    unlessThrown<string[] | null>(() => kernelsIn(asked), null, BuildError);
  const { tokens, options } = expand(source, original.options, kernelsOf, original.capability);
  const byKernel = [...Map.groupBy(steps, ({ kernel }) => kernel)];
  const settings = {
    source,
    isCpp,
    isGeneric: original.isGeneric || options.some((option) => /^-cl-std=CL[2-9]/i.test(option)),
    isAllDevice: options.some((option) => /^--?(default-device|device-as-default)/.test(option)),
    groups: new Map(
      byKernel.flatMap(([name, own]) =>
        distinctBy(own, ({ local }) => local.join()).length === 1 ? [[name, own[0].local]] : [],
      ),
    ),
    largestGroup: Math.max(...new Set(steps.map(({ local }) => product(local)))),
    skippedLines: new Map<number, string>(),
    isOwnLine: (line: number) => places.isOwnLine(line),
  };
  for (let build = 1; ; build++) {
    const made = instrument(tokens, settings);
    try {
      // Its warnings are not the user's. A new build has its variables' first values.
      const program = programs.rebuild(
        made.source,
        options.filter((option) => option !== '-Werror'),
      );
      return { ...made, ...withLog(session, program, isCpp) };
    } catch (error) {
      if (!(error instanceof BuildError)) throw error;
      const errors = errorsOf(error.log);
      const refused = errors
        .map(({ line, text }) => [Number(REFUSED_LINE.exec(line)?.[1]), text] as const)
        .filter(([line]) => line > 0 && !settings.skippedLines.has(line));
      if (build === BUILDS || refused.length === 0)
        throw new Unsupported(`The instrumented copy did not build: ${errors.at(0)?.text ?? error.message}`);
      for (const [line, text] of refused) settings.skippedLines.set(line, text);
    }
  }
}

/** CUDA C++ has the log as a variable. OpenCL C gets it as a last argument. */
function withLog(
  session: Session,
  program: Program,
  isCpp: boolean,
): Pick<InstrumentedCopy, 'program' | 'log' | 'release'> {
  const variable = isCpp ? program.constantArray?.('weir_log') : undefined;
  if (variable) return { program, log: variable, release: () => program.release() };
  const log = session.createBuffer(Uint32Array.BYTES_PER_ELEMENT * LOG_WORDS);
  return {
    log,
    program: {
      ...program,
      bind: (kernel, args, ...sizes) => program.bind(kernel, [...args, { memory: log }], ...sizes),
    },
    release: () => releasing([log, program], () => undefined),
  };
}
