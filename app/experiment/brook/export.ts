// Generated source for use outside Weir, with a comment that says how to launch it.
import { elementBytes } from '../../arrays/elements.ts';
import type { Argument } from '../../brook/emit/entry.ts';
import { translate, type Translation } from '../../brook/emit/translate.ts';
import { placementOf, type Arrangement } from '../../brook/layout.ts';
import { extentOf, type Call } from '../../brook/program.ts';
import { boundBy, isEntry, isWritten, type Kernel } from '../../brook/tree.ts';
import { ANY_MACHINE } from '../../brook/tuning.ts';
import { storedType } from '../../brook/types.ts';
import { topOf } from '../../model/experiments/mistake.ts';
import type { Params } from '../../model/workloads/workload.ts';
import type { Files } from '../file/files.ts';
import { variantOf } from './axes.ts';
import { guessedShape, guessedSizes } from './propose.ts';
import { kernelNamed, mainKernels, readBareUnit, refusalsOf } from './source.ts';
import { arrayName } from './storage.ts';

const CHANNEL_ORDERS = { 1: 'CL_R', 2: 'CL_RG', 4: 'CL_RGBA' };

const FOR_OTHER_SHAPES = [
  'The shapes are examples. For others, keep each input stream the shape of the output, pass that as domain and each',
  "stream's own as NAME_size, and launch at least a work-item for each element. A reduction's launches depend on its",
  'shapes, as do those of a vout, and resizing: for those, give "weir brook" an experiment file.',
];

function describe(arg: Argument, arrangement: Arrangement): string {
  if ('scratch' in arg) return `a buffer of ${arg.bytes} bytes for the ${arg.scratch}`;
  if ('localBytes' in arg) return `${arg.localBytes} bytes of local memory`;
  if ('values' in arg)
    return arg.values.length > 1 ? `{${arg.values.join(', ')}}` : String(arg.values[0] ?? 'your value');
  const { image, length } = placementOf(arg.leaf, arg.storage, arrangement);
  const stream = `${arrayName(arg.storage, arg.leaf)} [${arg.storage.stream.shape.join(', ')}]`;
  if (!image) return `${stream} in a buffer of ${length * elementBytes(arg.leaf.type.scalar)} bytes`;
  const { extent, channels, channelType } = image;
  const format =
    channelType === 'float'
      ? 'CL_FLOAT'
      : `CL_${channelType.startsWith('u') ? 'UN' : ''}SIGNED_INT${8 * elementBytes(channelType)}`;
  return `${stream} in an image of ${extent.join(' x ')}, ${CHANNEL_ORDERS[channels]} and ${format}`;
}

export function withInstructions(
  { source, launches, arrangement }: Translation,
  repeat: number,
  opening = ['Launch these in order'],
): string {
  const lines = launches.flatMap(({ kernel, global, local, args }) => {
    const names = args.map(({ declaration }) => /\w+$/.exec(declaration)?.[0] ?? '');
    const longest = Math.max(...names.map(({ length }) => length));
    return [
      '',
      `${kernel}: global {${global.join(', ')}}, local {${local.join(', ')}}`,
      ...args.map(
        (arg, at) => `  ${String(at).padStart(2)} ${names[at].padEnd(longest)}  ${describe(arg, arrangement)}`,
      ),
    ];
  });
  const head = repeat > 1 ? [`${opening[0]}, ${repeat} times over.`] : [`${opening[0]}.`, ...opening.slice(1)];
  return `${source}\n${[...head, ...lines].map((line) => `// ${line}`.trimEnd()).join('\n')}\n`;
}

function exampleCall(kernel: Kernel, params: Params): Call {
  const sizes = guessedSizes(kernel);
  const streams = boundBy(kernel)
    .filter(({ role }) => role !== 'uniform')
    .map((parameter) => {
      const shape = guessedShape(parameter, Object.keys(sizes)).map((size) =>
        Number(params[size] ?? sizes[size] ?? size),
      );
      return [parameter, { name: parameter.name, type: storedType(parameter.type), shape }] as const;
    });
  const [[, output]] = streams.filter(([parameter]) => isWritten(parameter));
  return { kernel, streams: new Map(streams), uniforms: new Map(), domain: extentOf(output.shape), kept: new Set() };
}

/** Each kernel of a Brook file, or the one that is named. */
export function exportKernels(files: Files, params: Params, name?: string): string {
  const [unit, top] = [readBareUnit(files), topOf(files.snapshot.file)];
  if (name === undefined) mainKernels(unit, top);
  const kernels = name === undefined ? unit.kernels.filter(isEntry) : [kernelNamed(unit, name, top)];
  // With a width of one, no array needs padding.
  const variant = variantOf({ ...params, width: params.width === 'auto' ? 1 : params.width });
  const translation = translate(
    kernels.map((kernel) => exampleCall(kernel, params)),
    variant,
    ANY_MACHINE,
    { isGeneral: true },
  );
  // A message holds a file's name, in which a line break would end the comment.
  const refusals = name === undefined ? refusalsOf(unit).map((text) => text.replace(/\p{Cc}/gu, ' ')) : [];
  return withInstructions(translation, 1, ['How to launch each kernel', ...FOR_OTHER_SHAPES, ...refusals]);
}
