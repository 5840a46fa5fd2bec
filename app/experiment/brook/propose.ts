import { roundUp } from '../../arrays/elements.ts';
import { boundBy, isIndexed, isWritten, type Kernel, type Variable } from '../../brook/tree.ts';
import { isFloating, nameOf, scalarsOf } from '../../brook/types.ts';
import { InputError, unlessThrown } from '../../model/errors.ts';
import { topOf } from '../../model/experiments/mistake.ts';
import { hint } from '../../model/hint.ts';
import type { Files } from '../file/files.ts';
import { closingLines, openingLines, sizeNamedBy, type Proposal } from '../file/proposal.ts';
import { realNumbers } from '../file/real-numbers.ts';
import { layoutsFor } from './axes.ts';
import { declarationOf, kernelNamed, mainKernels, readBareUnit } from './source.ts';

/** By rank, x first. */
const DOMAINS: Record<string, number>[] = [{ n: 2 ** 20 }, { w: 512, h: 512 }, { w: 64, h: 64, d: 64 }];

/** A loop may well run over a whole stream for each element. */
const LOOPING_DOMAINS: Record<string, number>[] = [{ n: 4096 }, { w: 256, h: 256 }, { w: 32, h: 32, d: 32 }];

/** The room for each invocation of a `vout[]`, which declares no limit. */
const USUAL_PUSHES = 4;

export function guessedSizes({ parameters, usesPosition, hasLoops, usesGroup, group }: Kernel): Record<string, number> {
  const ranks = parameters
    .filter(isIndexed)
    .map(({ extents }) => (extents.includes(null) ? Math.min(3, extents.length) : 1));
  const isPlanar = usesPosition || parameters.some(({ isIterator, type }) => isIterator && nameOf(type) === 'float2');
  const sizes = (hasLoops ? LOOPING_DOMAINS : DOMAINS)[Math.max(isPlanar && ranks.length === 0 ? 2 : 1, ...ranks) - 1];
  const [[across, size]] = Object.entries(sizes);
  return usesGroup && group ? { ...sizes, [across]: roundUp(size, group[0]) } : sizes;
}

/** In numbers and the names of `sizes`, slowest first. */
export function guessedShape({ role, extents }: Variable, sizes: string[]): (string | number)[] {
  if (role === 'accumulator' || role === 'count') return [1];
  return extents.length > 0
    ? extents.map((extent, at) => extent ?? sizes[extents.length - 1 - at]).slice(-3)
    : sizes.toReversed();
}

/** `nextReal` gives each real number of a uniform in turn. */
export function guess(parameter: Variable, sizes: string[], nextReal = realNumbers()): [spec: string, reason: string] {
  const { name, role, type } = parameter;
  const room = role === 'vout' && parameter.extents.length === 0 ? (parameter.limit ?? USUAL_PUSHES) : 1;
  const shape = `[${room > 1 ? `${room} * ` : ''}${guessedShape(parameter, sizes).join(', ')}]`;
  if (role === 'vout') return [`{ shape: ${shape} }`, `has room for ${shape} pushes`];
  if (role === 'count') return [`{ shape: ${shape} }`, 'gets the number of pushes'];
  if (isWritten(parameter))
    return [`{ shape: ${shape} }`, role === 'accumulator' ? 'is one value' : `is an output of shape ${shape}`];
  if (
    parameter.isIterator &&
    type.kind === 'vector' &&
    isFloating(type) &&
    !type.stored &&
    [1, type.width].includes(sizes.length)
  )
    return [`{ iter: [0, 1], shape: ${shape} }`, `runs from 0 to 1, in shape ${shape}`];
  if (role !== 'uniform') return [`{ shape: ${shape}, fill: random }`, `is random, of shape ${shape}`];
  const size =
    type.kind === 'vector' &&
    !/char|short/.test(type.scalar) &&
    (!isFloating(type) || name.length > 1) &&
    sizeNamedBy(name, sizes);
  if (size) return [size, `is the size ${size}`];
  const numbers = scalarsOf(type).map((scalar) => (scalar === 'float' || scalar === 'double' ? nextReal() : 1));
  const value = new Set(numbers).size === 1 ? String(numbers[0]) : `[${numbers.join(', ')}]`;
  return [value, `is ${value}`];
}

export function proposeForBrook(files: Files, options: { kernel?: string; folder?: string }): Proposal {
  const { file } = files.snapshot;
  const [unit, top] = [readBareUnit(files), topOf(file)];
  const kernel = kernelNamed(unit, options.kernel ?? mainKernels(unit, top)[0].name, top);
  const names = unlessThrown(() => mainKernels(unit, top), [], InputError).map(({ name }) => name);
  const sizes = Object.entries(guessedSizes(kernel));
  const sizeNames = sizes.map(([name]) => name);
  const nextReal = realNumbers();
  const guesses = boundBy(kernel).map((parameter) => ({ parameter, guessed: guess(parameter, sizeNames, nextReal) }));
  const assumptions = [
    ...(unit.refused.length > 0 ? [`Left out for a mistake: ${unit.refused.map(({ name }) => name).join(', ')}.`] : []),
    ...(names.length > 1 && !options.kernel
      ? [`${kernel.name} runs, as the first of ${names.join(', ')}. ${hint('--kernel', 'The form')} chooses another.`]
      : []),
    `The size${sizes.length > 1 ? 's are' : ' is'} ${sizes.map(([name, size]) => `${name} = ${size}`).join(', ')}.`,
    ...guesses.map(({ parameter, guessed }) => `${parameter.name} ${guessed[1]}.`),
  ];
  const lines = [
    ...openingLines(file, options.folder),
    `kernel: "${kernel.name}"${names.length > 1 ? ` # one of ${names.join(', ')}` : ''}`.replace(
      /"(?!true|false|null)(\w+)"/i,
      '$1',
    ),
    '',
    '# A list is an axis: each of its values is run.',
    'values:',
    ...sizes.map(([name, size]) => `  ${name}: ${size}`),
    `  layout: [${layoutsFor(sizes.length).join(', ')}]`,
    '  # width: [1, 2, 4] # elements for each work-item',
    '  # group: [256, 16x16]',
    '',
    "# Shapes are as NumPy's, slowest first. An output's shape is the domain.",
    'args:',
    ...guesses.map(({ parameter, guessed }) => `  ${parameter.name}: ${guessed[0]} # ${declarationOf(parameter)}`),
    ...closingLines(
      'Each case is checked against the kernel as interpreted on the host. You can also say what is right:',
      sizeNames,
    ),
  ];
  return { text: `${lines.join('\n')}\n`, assumptions };
}
