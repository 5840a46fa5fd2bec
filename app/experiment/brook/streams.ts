// A stream on the host: its shape, and what it holds at first.
import { ELEMENT_ARRAYS, product } from '../../arrays/elements.ts';
import { fillFrom, type Fill } from '../../arrays/fill.ts';
import { extentOf, type Stream } from '../../brook/program.ts';
import type { Variable } from '../../brook/tree.ts';
import { commonScalar, isFloating, nameOf, scalarsOf, storedType } from '../../brook/types.ts';
import type { Scope } from '../../expression/index.ts';
import { mistake } from '../../model/experiments/mistake.ts';
import { formatCount } from '../../model/format.ts';
import type { ArrayArgument } from '../bind/arguments.ts';
import { otherType, type TypedArray } from '../bind/arrays.ts';
import { typeName } from '../bind/by-value.ts';
import { fileFill, makeFill } from '../bind/fills.ts';
import { requireConvertible, requireOneReading, requireSameSize } from '../bind/fit.ts';
import type { Data, DataFiles } from '../file/data-files.ts';

/** Positions and indices are 32-bit integers. */
const MAX_ELEMENTS = 2 ** 31 - 2 ** 20;

function shapeOfFile({ shape }: Data, lanes: number): number[] {
  if (lanes === 1) return shape.length > 0 ? shape : [1];
  return shape.length > 1 && shape.at(-1) === lanes ? shape.slice(0, -1) : [Math.ceil(product(shape) / lanes)];
}

export function streamFor(argument: ArrayArgument, parameter: Variable, files: DataFiles): Stream {
  const [{ name, place, file }, type] = [argument, storedType(parameter.type)];
  if (argument.kind === 'image')
    throw mistake(
      place,
      `The layout decides whether ${name} is an image. Remove image, and say layout: image2d under values.`,
    );
  if (argument.type && typeName(argument.type) !== nameOf(type))
    throw otherType(name, argument.type, nameOf(type), place);
  const shape =
    argument.shape ?? (file ? shapeOfFile(files.read(file, commonScalar(type)), scalarsOf(type).length) : []);
  if (shape.length > 3) throw mistake(place, `A stream has at most three dimensions, and ${name} has ${shape.length}.`);
  if (product(shape) > MAX_ELEMENTS)
    throw mistake(place, `A stream has at most ${formatCount(MAX_ELEMENTS)} elements.`);
  return { name, type, shape };
}

/** Element i of n is lo + i (hi - lo) / n. With several dimensions, each component runs along its own. */
function iteratorFill({ name, place }: ArrayArgument, ends: number[][], { type, shape }: Stream): Fill {
  if (type.kind !== 'vector' || !isFloating(type) || (shape.length > 1 && type.width !== shape.length))
    throw mistake(
      place,
      `An iterator of ${shape.length} dimension${shape.length > 1 ? `s is float${shape.length}` : ' is float to float4'}, but ${name} is ${nameOf(type)}.`,
    );
  const { width } = type;
  if (ends.some((end) => end.length !== 1 && end.length !== width))
    throw mistake(place, `Each end of ${name} is one number${width > 1 ? `, or a list of ${width}` : ''}.`);
  const extent = extentOf(shape);
  return fillFrom(JSON.stringify(['iter', ends, shape]), type.scalar, (index) => {
    const lane = index % width;
    const axis = shape.length > 1 ? lane : 0;
    const step =
      Math.floor(index / width / (axis === 0 ? 1 : axis === 1 ? extent[0] : extent[0] * extent[1])) % extent[axis];
    const low = ends[0][lane] ?? ends[0][0];
    return low + (step * ((ends[1][lane] ?? ends[1][0]) - low)) / extent[axis];
  });
}

/** A struct of several types is held as doubles, and each field is filled as its own type would be. */
function mixedFill(stream: Stream, fillAs: (type: TypedArray['type']) => Fill): Fill {
  const scalars = scalarsOf(stream.type);
  const fills = [...new Set(scalars)].map((scalar) => ({ scalar, fill: fillAs(scalar) }));
  if (fills.length === 1) return fills[0].fill;
  return {
    key: JSON.stringify([scalars, fills[0].fill.key]),
    write(chunk, first) {
      for (const { scalar, fill } of fills) {
        const part = new ELEMENT_ARRAYS[scalar](chunk.length);
        fill.write(part, first);
        for (let at = 0; at < chunk.length; at++)
          if (scalars[(first + at) % scalars.length] === scalar) chunk[at] = part[at];
      }
    },
  };
}

export interface Usage {
  /** What it holds at first matters: as a kernel's input, or as the background of a scatter or a `vout`. */
  start: 'random' | 'zeros' | null;
  isWritten: boolean;
}

/** The stream as plain numbers in logical order, with no padding. */
export function logicalArray(
  argument: ArrayArgument,
  stream: Stream,
  usage: Usage,
  files: DataFiles,
  scope: Scope,
): TypedArray {
  const { name, file, iter, use } = argument;
  const [type, lanes] = [commonScalar(stream.type), scalarsOf(stream.type).length];
  const array = {
    type,
    vector: { element: type, width: 1 },
    shape: lanes > 1 ? [...stream.shape, lanes] : stream.shape,
  };
  const spec = argument.fill ?? usage.start;
  let fill = spec ? mixedFill(stream, (scalar) => makeFill(spec, name, scalar, scope)) : undefined;
  if (iter) fill = iteratorFill(argument, iter, stream);
  let warnings: string[] = [];
  if (file) {
    const data = files.read(file, type);
    if (!argument.shape) warnings = requireOneReading(data, file, { element: type, width: lanes });
    requireSameSize(data, file, array);
    requireConvertible(data, file, scalarsOf(stream.type));
    const whole = fileFill(data, file, array.vector, product(array.shape));
    fill = mixedFill(stream, (scalar) =>
      scalar === type ? whole : fillFrom(data.key, scalar, (index) => Number(data.read(index))),
    );
  }
  if (use === 'scratch' && usage.start)
    throw mistake(argument.place, `${name} is read before it is written, so it cannot be scratch.`);
  const natural = !usage.isWritten ? 'in' : usage.start ? 'inout' : 'out';
  return { ...array, fill, warnings, use: use === 'scratch' ? use : natural };
}
