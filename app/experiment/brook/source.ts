import { dirname } from 'node:path';
import { BrookError } from '../../brook/error.ts';
import { parseUnit } from '../../brook/parse/unit.ts';
import { isEntry, isIndexed, type Kernel, type Unit, type Variable } from '../../brook/tree.ts';
import { declaredName } from '../../brook/types.ts';
import { formatProblem, type Place } from '../../model/experiments/experiment.ts';
import { blaming, Mistake, mistake, topOf } from '../../model/experiments/mistake.ts';
import { pathIn } from '../../system/written-paths.ts';
import type { Inputs } from '../bind/inputs.ts';
import { noSuchKernel } from '../bind/program.ts';
import type { Files } from '../file/files.ts';

const EXCERPT_WIDTH = 100;
const MAX_TOLD = 3;

/** The line, or of a long one the part around the column, with a caret below it. */
function excerptAt({ line, column }: Place, text: string): string {
  const start = column > EXCERPT_WIDTH ? column - EXCERPT_WIDTH / 2 : 0;
  const shown = (text.split('\n', line)[line - 1] ?? '')
    .slice(start, start + EXCERPT_WIDTH + 20)
    .replace(/[^\P{Cc}\t]/gu, ' ');
  return `\n  ${shown}\n  ${shown.slice(0, column - 1 - start).replace(/[^\t]/g, ' ')}^`;
}

export interface BrookSource extends Unit {
  /** With the line that has it. */
  mistakeOf(error: BrookError): Mistake;
}

export function readUnit(
  files: Files,
  { sources, folders }: Omit<Inputs, 'options'>,
  macros: Record<string, string>,
): BrookSource {
  const header = (name: string, from: string): { file: string; text: string } | null => {
    const file = [dirname(from), ...folders].map((folder) => pathIn(folder, name)).find((path) => files.has(path));
    return file ? { file, text: files.text(file) } : null;
  };
  const texts = sources.map(({ path, place }) => ({ file: path, text: blaming(place, () => files.text(path)) }));
  const mistakeOf = ({ place, message }: BrookError): Mistake =>
    new Mistake([{ ...place, message }], excerptAt(place, files.text(place.file)));
  try {
    return { ...parseUnit(texts, { macros, header }), mistakeOf };
  } catch (error) {
    throw error instanceof BrookError ? mistakeOf(error) : error;
  }
}

export function readBareUnit(files: Files): BrookSource {
  const { file } = files.snapshot;
  return readUnit(files, { sources: [{ path: file, place: topOf(file) }], folders: [] }, {});
}

/** A sentence for each of the first few kernels that cannot run. */
export function refusalsOf({ refused }: Unit): string[] {
  const told = refused
    .slice(0, MAX_TOLD)
    .map(({ name, error: { place, message } }) => `${name} cannot run. ${formatProblem({ ...place, message })}`);
  const others = refused.slice(MAX_TOLD).map(({ name }) => name);
  return others.length > 0 ? [...told, `Nor can ${others.join(', ')}.`] : told;
}

/** The kernels that are there to be launched: those that no other calls, be that one refused. */
export function mainKernels(source: BrookSource, place: Place): Kernel[] {
  const { kernels, refused } = source;
  const entries = kernels.filter(isEntry);
  const main = entries.filter(
    (kernel) => !entries.some(({ calls }) => calls.has(kernel)) && !refused.some(({ calls }) => calls.has(kernel.name)),
  );
  if (main.length > 0) return main;
  if (refused.length > 0) throw source.mistakeOf((refused.find(({ isVoid }) => isVoid) ?? refused[0]).error);
  throw mistake(
    place,
    'The source has no kernel to launch. That is a void one with an output, such as: kernel void twice(float a<>, out float b<>) { b = 2 * a; }',
  );
}

/** With no name, the only one. A mistake in the kernel that was meant must not make another the only one. */
export function kernelNamed(source: BrookSource, name: string | null, place: Place): Kernel {
  const { kernels, refused } = source;
  const asked = refused.find((each) => each.name === name);
  if (asked) throw source.mistakeOf(asked.error);
  const kernel = kernels.find((each) => each.name === name);
  if (kernel && isEntry(kernel)) return kernel;
  if (kernel) throw mistake(place, `${name} is a sub-kernel. Only a void kernel with an output can be launched.`);
  const [main, rivals] = [mainKernels(source, place), refused.filter(({ isVoid }) => isVoid)];
  if (name === null && main.length + rivals.length === 1) return main[0];
  throw noSuchKernel(
    name,
    [...kernels.filter(isEntry), ...rivals].map((each) => each.name),
    place,
  );
}

export function declarationOf(variable: Variable): string {
  const { name, role, type, extents, isIterator, limit } = variable;
  const modes = {
    output: 'out ',
    scatter: 'out ',
    count: 'out ',
    accumulator: 'reduce ',
    vout: `vout[${limit ?? ''}] `,
  };
  const mode = modes[role as keyof typeof modes] ?? (isIterator ? 'iter ' : '');
  const shape = isIndexed(variable) ? extents.map((extent) => `[${extent ?? ''}]`).join('') : `<${extents.join(', ')}>`;
  return `${mode}${declaredName(type)} ${name}${role === 'uniform' ? '' : shape}`;
}
