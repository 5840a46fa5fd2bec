import { T1Error, type T1Kernel } from './schema.ts';
import { checkedExpression } from './space.ts';

const DIMENSIONS = ['X', 'Y', 'Z'] as const;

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

function modified(kernel: T1Kernel, type: 'Global' | 'Local', dimension: string, size: string): string {
  return (kernel.Modifiers ?? [])
    .filter(({ Type, Dimension }) => Type === type && Dimension === dimension)
    .reduce((value, { Action, Parameter }) => {
      if (Action === 'DivideCeil') return roundedUp(value, Parameter);
      return Action === 'Multiply'
        ? product([value, Parameter])
        : `${grouped(value)} ${OPERATORS[Action]} ${Parameter}`;
    }, size);
}

/**
 * Sizes in work-items, x first. Kernel Tuner divides ProblemSize into groups and never reads GlobalSize. KTT reads
 * GlobalSize, which counts groups in CUDA's style.
 */
export function launchOf(kernel: T1Kernel, names: string[]): Record<'global' | 'local', (string | number)[]> {
  const { ProblemSize, GlobalSize, LocalSize, GlobalSizeType, Language } = kernel;
  if (!ProblemSize && !GlobalSize) throw new T1Error(['KernelSpecification'], 'It needs GlobalSize or ProblemSize.');
  const check = (text: string, ...path: PropertyKey[]): string =>
    checkedExpression(text, names, ['KernelSpecification', ...path]);

  const sizes = DIMENSIONS.map((dimension, at) => {
    const usual = names.find((name) => ProblemSize && name === `block_size_${dimension.toLowerCase()}`) ?? '1';
    const local = check(modified(kernel, 'Local', dimension, LocalSize?.[dimension] ?? usual), 'LocalSize', dimension);
    if (ProblemSize) {
      const key = `GridDiv${dimension}` as const;
      const divisor = kernel[key] ? check(product(kernel[key]), key) : local;
      return { local, global: product([roundedUp(check(ProblemSize[at] ?? '1', 'ProblemSize', at), divisor), local]) };
    }
    const size = check(modified(kernel, 'Global', dimension, GlobalSize?.[dimension] ?? '1'), 'GlobalSize', dimension);
    return { local, global: (GlobalSizeType ?? Language) === 'OpenCL' ? size : product([size, local]) };
  });
  const last = sizes.findLastIndex(({ global, local }) => global + local !== '11');
  const used = sizes.slice(0, 1 + Math.max(0, last));
  const plain = (size: string): string | number => (/^\d+$/.test(size) ? Number(size) : size);
  return { global: used.map(({ global }) => plain(global)), local: used.map(({ local }) => plain(local)) };
}
