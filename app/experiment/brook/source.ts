import { dirname, resolve } from 'node:path';
import { BrookError } from '../../brook/error.ts';
import { parseUnit } from '../../brook/parse/unit.ts';
import { isEntry, type Kernel, type Unit, type Variable } from '../../brook/tree.ts';
import { nameOf } from '../../brook/types.ts';
import type { Place } from '../../model/experiments/experiment.ts';
import { blaming, Mistake, mistake, topOf } from '../../model/experiments/mistake.ts';
import type { Inputs } from '../bind/build.ts';
import { noSuchKernel } from '../bind/program.ts';
import type { Files } from '../file/files.ts';

const EXCERPT_WIDTH = 100;

/** The line, or of a long one the part around the column, with a caret below it. */
function excerptAt({ line, column }: Place, text: string): string {
  const start = column > EXCERPT_WIDTH ? column - EXCERPT_WIDTH / 2 : 0;
  const shown = (text.split('\n', line)[line - 1] ?? '')
    .slice(start, start + EXCERPT_WIDTH + 20)
    .replace(/[^\P{Cc}\t]/gu, ' ');
  return `\n  ${shown}\n  ${shown.slice(0, column - 1 - start).replace(/[^\t]/g, ' ')}^`;
}

export function readUnit(
  files: Files,
  { sources, folders }: Omit<Inputs, 'options'>,
  macros: Record<string, string>,
): Unit {
  const header = (name: string, from: string): { file: string; text: string } | null => {
    const file = [dirname(from), ...folders]
      .map((folder) => resolve(folder, name.replaceAll('\\', '/')))
      .find((path) => files.has(path));
    return file ? { file, text: files.text(file) } : null;
  };
  const texts = sources.map(({ path, place }) => ({ file: path, text: blaming(place, () => files.text(path)) }));
  try {
    return parseUnit(texts, { macros, header });
  } catch (error) {
    if (!(error instanceof BrookError)) throw error;
    const { place, message } = error;
    throw new Mistake([{ ...place, message }], excerptAt(place, files.text(place.file)));
  }
}

export function readBareUnit(files: Files): Unit {
  const { file } = files.snapshot;
  return readUnit(files, { sources: [{ path: file, place: topOf(file) }], folders: [] }, {});
}

/** The kernels that are there to be launched: those that no other calls. */
export function mainKernels({ kernels }: Unit, place: Place): Kernel[] {
  const entries = kernels.filter(isEntry);
  if (entries.length === 0)
    throw mistake(
      place,
      'The source has no kernel to launch. That is a void one with an output, such as: kernel void twice(float a<>, out float b<>) { b = 2 * a; }',
    );
  return entries.filter((kernel) => !entries.some(({ calls }) => calls.has(kernel)));
}

/** With no name, the only one. */
export function kernelNamed(unit: Unit, name: string | null, place: Place): Kernel {
  const main = mainKernels(unit, place);
  const kernel = name === null ? main.length === 1 && main[0] : unit.kernels.find((each) => each.name === name);
  if (kernel && isEntry(kernel)) return kernel;
  if (kernel) throw mistake(place, `${name} is a sub-kernel. Only a void kernel with an output can be launched.`);
  const known = unit.kernels.filter(isEntry).map((each) => each.name);
  throw noSuchKernel(name, known, place);
}

export function declarationOf({ name, role, type, extents, isIterator }: Variable): string {
  const mode =
    { output: 'out ', scatter: 'out ', accumulator: 'reduce ' }[role as string] ?? (isIterator ? 'iter ' : '');
  return `${mode}${nameOf(type)} ${name}${role === 'uniform' ? '' : extents.map((extent) => `[${extent ?? ''}]`).join('') || '<>'}`;
}
