// Where a CUDA C++ build's macros go. They are written into the source, since nvcc hands its options to a shell.
import { templateParameterNames, useOutsideTemplates } from '../../c/templates.ts';
import { SourceError, tokenize } from '../../c/tokens.ts';
import { KERNEL_FILE } from './compilers.ts';

export interface PlacedMacros {
  flags: string[];
  /** Lines for before the source, and for after it. */
  before: string[];
  after: string[];
  source: string;
}

/** Parts a user's source from Weir's questions about its types, which name kernels and so need every macro. */
export const PROBE_START = '// weir: the questions about types';

/** They steer the headers that the compiler includes before the source. */
const EARLY_MACRO = /^#define (NDEBUG|_\w+|CUDA_\w+) (\w*)$/;

const nameIn = (directive: string): string => directive.split(' ')[1];

/**
 * A macro with the name of a template's parameter would break that template, so it follows the source, where only the
 * names of kernels see it. Throws `SourceError` where the source would miss it.
 */
export function placeMacros(directives: string, source: string): PlacedMacros {
  // Each load of a module has fresh variables, so a rebuild for their sake needs no new code.
  const lines = directives.split('\n').filter((line) => line && !line.startsWith('#define WEIR_BUILD '));
  const tokens = lines.length > 0 ? tokenize(source.split(PROBE_START)[0], KERNEL_FILE) : [];
  const parameters = templateParameterNames(tokens);
  const after = lines.filter((line) => parameters.has(nameIn(line)));
  const before = lines.filter((line) => !after.includes(line));
  for (const name of after.filter((line) => line.startsWith('#define')).map(nameIn)) {
    const use = useOutsideTemplates(tokens, name);
    if (!use) continue;
    const cause = `The define ${name} cannot reach this line, since it would break a template that has a parameter ${name}.`;
    const remedy = `Rename that parameter. If only the kernel's name needs ${name}, put it under values and write \${${name}} there.`;
    throw new SourceError(use.place, `${cause} ${remedy}`);
  }
  return {
    flags: before.filter((line) => EARLY_MACRO.test(line)).map((line) => line.replace(EARLY_MACRO, '-D$1=$2')),
    before,
    after,
    source: source.replace(PROBE_START, () => after.join('\n')),
  };
}
