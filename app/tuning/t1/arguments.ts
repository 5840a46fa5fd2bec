import { evaluate, ExpressionError } from '../../expression/index.ts';
import { unknownName } from '../../model/errors.ts';
import type { AxisValues } from '../../model/workloads/workload.ts';
import { grouped } from './launch.ts';
import { T1Error, type Path, type T1Argument, type T1Fill, type T1Kernel } from './schema.ts';
import { checkedExpression } from './space.ts';

export interface Context {
  kernel: T1Kernel;
  parameters: AxisValues;
  /** A path in the T1 file, as the experiment file must spell it. */
  pathTo(file: string): string;
}

type Entry = string | number | Record<string, unknown>;

/** OpenCL's name and size for each of T1's types, old spellings included. */
const TYPES = new Map<string, [name: string, bytes: number]>(
  Object.entries({
    ...{ int8: ['char', 1], uint8: ['uchar', 1], int16: ['short', 2], uint16: ['ushort', 2], bool: ['uchar', 1] },
    ...{ int32: ['int', 4], uint32: ['uint', 4], int64: ['long', 8], uint64: ['ulong', 8] },
    ...{ int: ['int', 4], uint: ['uint', 4], unsignedint: ['uint', 4] },
    ...{ half: ['half', 2], float: ['float', 4], double: ['double', 8] },
  } satisfies Record<string, [string, number]>),
);

/** KTT's default, for a reference that gives no threshold. */
const DEFAULT_THRESHOLD = 1e-4;

function typeOf({ Type }: T1Argument, path: Path): { type: string; bytes: number } {
  const [, scalar, width = ''] = /^(half|float|double)(2|4|8|16)$/i.exec(Type) ?? [Type, Type];
  const known = TYPES.get(scalar.toLowerCase());
  if (known) return { type: known[0] + width, bytes: known[1] * Number(width || 1) };
  if (/^custom$/i.test(Type))
    throw new T1Error([...path, 'Type'], 'T1 does not say what a custom type holds. Give the type of its fields.');
  throw new T1Error([...path, 'Type'], unknownName('type', Type, [...TYPES.keys()]).message);
}

/** In Kernel Tuner's sizes, a parameter stands for the list of its values, as in `max(filter_width)`. */
function sizeOf({ Size }: T1Argument, { kernel, parameters }: Context, path: Path): string | number {
  if (Size == null) throw new T1Error(path, 'It needs a Size.');
  const text = Size.replace(/ProblemSize\[(\d)\]/g, (whole, at: string) => grouped(kernel.ProblemSize?.[+at] ?? whole));
  checkedExpression(text, Object.keys(parameters), [...path, 'Size']);
  try {
    const size = evaluate(text, parameters);
    if (typeof size !== 'number') return text;
    if (Number.isInteger(size) && size > 0) return size;
    throw new T1Error([...path, 'Size'], `A size is a whole number above 0, not ${size}.`);
  } catch (error) {
    if (error instanceof ExpressionError) return text;
    throw error;
  }
}

function contentsOf(fill: T1Fill, context: Context, path: Path): { file: string } | { fill: string | number } {
  const { FillType = 'Constant', FillValue, DataSource } = fill;
  if (FillType === 'Script' || FillType === 'BinaryHDF')
    throw new T1Error([...path, 'FillType'], `Weir cannot read ${FillType} data. Save it as BinaryRaw.`);
  if (FillType === 'Random') return { fill: (FillValue ?? 1) === 1 ? 'random()' : `${FillValue} * random()` };
  if (FillType !== 'Generator' && FillType !== 'BinaryRaw') return { fill: FillValue ?? 0 };
  if (!DataSource?.trim()) throw new T1Error(path, `${FillType} data needs a DataSource.`);
  if (FillType === 'BinaryRaw') return { file: context.pathTo(DataSource) };
  return { fill: checkedExpression(DataSource, ['i', ...Object.keys(context.parameters)], [...path, 'DataSource']) };
}

export function argumentOf(argument: T1Argument, context: Context, path: Path): Entry {
  const { MemoryType, FillValue } = argument;
  if (MemoryType === 'Symbol')
    throw new T1Error([...path, 'MemoryType'], 'OpenCL has no symbols. Pass it as a Vector to a __constant pointer.');
  const { type, bytes } = typeOf(argument, path);
  if (MemoryType === 'Scalar') {
    if (FillValue == null) throw new T1Error(path, 'A Scalar needs a FillValue.');
    return FillValue;
  }
  const size = sizeOf(argument, context, path);
  if (MemoryType === 'Local') return { local: typeof size === 'number' ? size * bytes : `${grouped(size)} * ${bytes}` };
  // Real files call a buffer WriteOnly and then add to it, so outputs keep their fill.
  const use = argument.AccessType === 'ReadOnly' ? { use: 'in' } : {};
  return { type, shape: [size], ...contentsOf(argument, context, path), ...use };
}

/** `names` maps an argument's name in the T1 file to its name in the kernel. */
export function expectationsOf(names: Map<string, string>, context: Context): Record<string, Entry> {
  const entries = (context.kernel.ReferenceArguments ?? []).map((reference, at): [string, Entry] => {
    const path = ['KernelSpecification', 'ReferenceArguments', at];
    const { TargetName, ValidationMethod, ValidationThreshold } = reference;
    const name = names.get(TargetName);
    if (!name)
      throw new T1Error([...path, 'TargetName'], unknownName('argument', TargetName, [...names.keys()]).message);
    if (reference.FillType === 'Random') throw new T1Error([...path, 'FillType'], 'Random data cannot be a reference.');
    const contents = contentsOf(reference, context, path);
    const threshold = ValidationThreshold ?? DEFAULT_THRESHOLD;
    const isRelative = ValidationMethod === 'SideBySideRelativeComparison';
    const tolerance = isRelative ? { rtol: threshold, atol: 0 } : { rtol: 0, atol: threshold };
    return [name, { ...('file' in contents ? contents : { value: contents.fill }), ...tolerance }];
  });
  return Object.fromEntries(entries);
}
