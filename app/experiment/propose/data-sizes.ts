// Takes the problem's size from the data files that flags give.
import { elementBytes, lanesOf, product } from '../../arrays/elements.ts';
import { InputError, unlessThrown } from '../../model/errors.ts';
import type { TypedParameter } from '../../plan/workload.ts';
import { DataFiles, type DataFile } from '../file/data-files.ts';
import type { Files } from '../file/files.ts';
import type { KernelAnalysis } from './kernel-analysis.ts';
import type { Problem } from './problem.ts';

/** How many of the parameter's elements a file holds, and its shape. */
function lengthOf(files: Files, file: DataFile, { type, bytes }: TypedParameter): { count: number; shape: number[] } {
  const data = new DataFiles(files).read(file, type?.element ?? 'uchar');
  const [shape, numbers] = [data.shape, product(data.shape)];
  if (data.struct) return { count: product(shape.slice(0, -1)), shape };
  if (!type) return { count: (numbers * elementBytes(data.type)) / (bytes ?? NaN), shape };
  return { count: numbers / (data.isRaw || shape.at(-1) === lanesOf(type) ? lanesOf(type) : type.width), shape };
}

/** For each size, the most that all files have data for. A file that cannot be read is for the experiment to report. */
export function sizesInFiles(
  files: Files,
  analysis: KernelAnalysis,
  { shapes, names }: Problem,
): (number | undefined)[] {
  const { sizes, parameters, given } = analysis;
  const found = sizes.map((): number[] => []);
  for (const file of given.files) {
    const parameter = parameters.find(({ name, kind }) => name === file.name && /^(global|constant)$/.test(kind));
    const length = parameter && unlessThrown(() => lengthOf(files, file, parameter), undefined, InputError);
    if (!length || shapes.useOf(parameter).isIndirect) continue;
    const extents = shapes.ofBuffer(parameter).map((text) => {
      const [, size, width = 1] = /^(\w+)(?: \/\/ (\d+))?$/.exec(text) ?? [];
      return { text, axis: sizes.indexOf(size), width: Number(width) };
    });
    const [sized, others] = [extents.filter(({ axis }) => axis >= 0), extents.filter(({ axis }) => axis < 0)];
    if (sized.length > length.shape.length) continue;
    // The last size takes what the file's first extents leave.
    const first = length.shape.slice(0, sized.length - 1);
    const last = length.count / product([...first, ...others.map(({ text }) => analysis.numberOf(text, names))]);
    if (Number.isInteger(last) && last > 0)
      sized.forEach(({ axis, width }, at) => found[axis].push((first.at(at) ?? last) * width));
  }
  return found.map((counts) => (counts.length > 0 ? Math.min(...counts) : undefined));
}
