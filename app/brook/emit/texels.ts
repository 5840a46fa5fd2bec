// Functions that read and write a unit of a stream as one texel.
import { range } from '../../plan/code.ts';
import { texelOf, type Arrangement } from '../layout.ts';
import { vector, type Scalar, type Vector } from '../types.ts';
import { vectorFrom, type Library } from './library.ts';
import { converted, laneOf, typeName } from './names.ts';

const SAMPLER = 'CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST';

export function imageType({ layout }: Arrangement, isWritten: boolean): string {
  return `${isWritten ? '__write_only' : '__read_only'} image${layout === 'image3d' ? 3 : 2}d_t`;
}

interface Packing {
  channels: Vector;
  /** The channels hold the unit's bits, not its values. */
  isBits: boolean;
  /** What the image functions take and give, and the letters that end their names. */
  scalar: Scalar;
  suffix: string;
  at: string;
}

function packingOf(unit: Vector, arrangement: Arrangement): Packing {
  const { channelType, channels } = texelOf(unit, arrangement);
  const isBits = channelType !== unit.scalar;
  const [suffix, scalar]: [string, Scalar] =
    channelType === 'float' ? ['f', 'float'] : channelType.startsWith('u') ? ['ui', 'uint'] : ['i', 'int'];
  const at = `int${arrangement.layout === 'image3d' ? 4 : 2} at`;
  return { channels: vector(channelType as Scalar, isBits ? channels : unit.width), isBits, scalar, suffix, at };
}

export function texelReader(unit: Vector, arrangement: Arrangement, library: Library): string {
  const { channels, isBits, scalar, suffix, at } = packingOf(unit, arrangement);
  library.need('nearest', () => `__constant sampler_t nearest = ${SAMPLER};`);
  return library.helper(
    typeName(unit),
    `read_${typeName(unit)}`,
    [`${imageType(arrangement, false)} image`, at],
    () => {
      const used = channels.width < 4 ? `.${'xyz'.slice(0, channels.width)}` : '';
      const value = converted(`read_image${suffix}(image, nearest, at)${used}`, scalar, channels);
      return `return ${isBits ? `as_${typeName(unit)}(${value})` : value};`;
    },
  );
}

export function texelWriter(unit: Vector, arrangement: Arrangement, library: Library): string {
  const { channels, isBits, scalar, suffix, at } = packingOf(unit, arrangement);
  if (arrangement.layout === 'image3d')
    library.need('3-D writes', () => '#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable');
  const lanes = range(4).map((lane) =>
    lane < channels.width
      ? converted(laneOf(isBits ? 'bits' : 'value', lane, channels.width), channels.scalar, vector(scalar))
      : '0',
  );
  const parameters = [`${imageType(arrangement, true)} image`, at, `${typeName(unit)} value`];
  return library.helper('void', `write_${typeName(unit)}`, parameters, () => [
    isBits && `const ${typeName(channels)} bits = as_${typeName(channels)}(value);`,
    `write_image${suffix}(image, at, ${vectorFrom(vector(scalar, 4), lanes)});`,
  ]);
}
