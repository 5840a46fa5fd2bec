import type { AxisValues } from '../../model/workloads/workload.ts';
import type { Notes } from './notes.ts';
import { KERNEL, T1Error, type T1Kernel } from './schema.ts';
import { checkedExpression } from './space.ts';

const DIMENSIONS = ['X', 'Y', 'Z'] as const;

/** Kernel Tuner's names for the extents of a group, and what it takes where a file gives none. */
const BLOCK_SIZES = { block_size_x: '256', block_size_y: '1', block_size_z: '1' };

const OPERATORS = { Add: '+', Subtract: '-', Multiply: '*', Divide: '//' };

export function grouped(expression: string): string {
  // A name, a number or one call, with brackets at most two deep.
  return /^[\w.]+(\(([^()]|\([^()]*\))*\))?$/.test(expression) ? expression : `(${expression})`;
}

function product(factors: string[]): string {
  const kept = factors.filter((factor) => factor !== '1');
  return kept.length > 1 ? kept.map(grouped).join(' * ') : (kept[0] ?? '1');
}

function roundedUp(amount: string, divisor: string): string {
  return divisor === '1' ? amount : `ceil(${grouped(amount)} / ${grouped(divisor)})`;
}

const modifiersOf = ({ Modifiers }: T1Kernel, type: string, dimension: string): NonNullable<T1Kernel['Modifiers']> =>
  (Modifiers ?? []).filter(({ Type, Dimension }) => Type === type && Dimension === dimension);

function modified(kernel: T1Kernel, type: 'Global' | 'Local', dimension: string, size: string): string {
  return modifiersOf(kernel, type, dimension).reduce((value, { Action, Parameter }) => {
    if (Action === 'DivideCeil') return roundedUp(value, Parameter);
    return Action === 'Multiply' ? product([value, Parameter]) : `${grouped(value)} ${OPERATORS[Action]} ${Parameter}`;
  }, size);
}

type Extent = string | number;

export interface Launch {
  /** In work-items, x first. */
  global: Extent[];
  local: Extent[];
  /** What Kernel Tuner defines besides the parameters. */
  macros: Record<string, Extent>;
}

const plain = (size: string): Extent => (/^\d+$/.test(size) ? Number(size) : size);

/** Kernel Tuner cuts each of these to a whole number. */
const whole = (size: string): string => (/\.|(?<!\/)\/(?!\/)/.test(size) ? `int(${size})` : size);

const check = (text: string, names: string[], ...path: PropertyKey[]): string =>
  checkedExpression(text, names, [KERNEL, ...path]);

function launchOf(sizes: Record<'global' | 'local', string>[], macros: Launch['macros']): Launch {
  const last = sizes.findLastIndex(({ global, local }) => global + local !== '11');
  const used = sizes.slice(0, 1 + Math.max(0, last));
  return { global: used.map(({ global }) => plain(global)), local: used.map(({ local }) => plain(local)), macros };
}

/** Kernel Tuner divides ProblemSize into groups, and takes their extents from the parameters that have its names. */
function fromProblemSize(kernel: T1Kernel, parameters: AxisValues, notes: Notes): Launch {
  const { ProblemSize, LocalSize } = kernel;
  if (Number(ProblemSize?.length) > DIMENSIONS.length)
    notes.add('A launch has at most three dimensions, so it takes only the first three of ProblemSize.');
  notes.leaveOut(kernel, [KERNEL], 'GlobalSize', 'GlobalSizeType');
  kernel.Modifiers?.forEach(({ Type }, at, all) => {
    if (Type === 'Global') notes.leaveOut(all, [KERNEL, 'Modifiers'], at);
  });
  const own = Object.keys(parameters);
  const names = [...own, ...Object.keys(BLOCK_SIZES)];
  const macros: Launch['macros'] = {};
  const sizes = Object.entries(BLOCK_SIZES).map(([block, usual], at) => {
    const [dimension, key] = [DIMENSIONS[at], `GridDiv${DIMENSIONS[at]}` as const];
    const written = LocalSize?.[dimension] ?? block;
    const isModified = modifiersOf(kernel, 'Local', dimension).length > 0;
    const unwritten = own.includes(block) ? block : isModified ? '1' : usual;
    const isOverruled = own.includes(block) && !isModified;
    const base = isOverruled || written === block ? unwritten : written;
    const local = check(modified(kernel, 'Local', dimension, base), own, 'LocalSize', dimension);
    if (LocalSize && isOverruled && ![block, parameters[block].join()].includes(written))
      notes.leaveOut(LocalSize, [KERNEL, 'LocalSize'], dimension);
    // An empty list is as good as none: a group covers its own extent.
    const divisor = kernel[key]?.length ? check(product(kernel[key].map(whole)), names, key) : local;
    const groups = roundedUp(check(whole(ProblemSize?.[at] ?? '1'), names, 'ProblemSize', at), divisor);
    Object.assign(macros, { [block]: plain(local), [block.replace('block', 'grid')]: plain(groups) });
    return { local, global: product([groups, local]) };
  });
  return launchOf(sizes, macros);
}

/** KTT reads GlobalSize, which counts groups in CUDA's style. */
function fromGlobalSize(kernel: T1Kernel, parameters: AxisValues, notes: Notes): Launch {
  const { GlobalSize, LocalSize, GlobalSizeType, Language } = kernel;
  if (!GlobalSize) throw new T1Error([KERNEL], 'It needs GlobalSize or ProblemSize.');
  notes.leaveOut(kernel, [KERNEL], 'GridDivX', 'GridDivY', 'GridDivZ');
  const sizes = DIMENSIONS.map((dimension) => {
    const sizeOf = (type: 'Global' | 'Local', given?: string | null): string =>
      check(modified(kernel, type, dimension, given ?? '1'), Object.keys(parameters), `${type}Size`, dimension);
    const [local, size] = [sizeOf('Local', LocalSize?.[dimension]), sizeOf('Global', GlobalSize[dimension])];
    return { local, global: (GlobalSizeType ?? Language) === 'OpenCL' ? size : product([size, local]) };
  });
  return launchOf(sizes, {});
}

export const isForKernelTuner = ({ ProblemSize, GlobalSize }: T1Kernel): boolean =>
  Boolean(GlobalSize ? ProblemSize?.length : ProblemSize);

export function launchFor(kernel: T1Kernel, parameters: AxisValues, notes: Notes): Launch {
  return (isForKernelTuner(kernel) ? fromProblemSize : fromGlobalSize)(kernel, parameters, notes);
}
