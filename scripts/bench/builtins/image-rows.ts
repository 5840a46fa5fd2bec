// The functions of 2-D and 3-D images. `picture` is the row's image.
import type { ImageLayout } from '../../../app/plan/resources.ts';
import { LEAST_NORMAL } from '../../../app/arrays/elements.ts';
import { LANES } from './inputs.ts';
import { each, type Row } from './row.ts';

type Format = Omit<ImageLayout, 'extent'>;
const rgba = (channelType: Format['channelType'], isNormalized = false): Format => ({
  channels: 4,
  channelType,
  isNormalized,
});

const ACCESSORS = [
  { suffix: 'f', type: 'float', formats: [rgba('float'), rgba('uchar', true), rgba('short', true)] },
  { suffix: 'i', type: 'int', formats: [rgba('int'), rgba('char')] },
  { suffix: 'ui', type: 'uint', formats: [rgba('uint'), rgba('ushort')] },
] as const;

const ADDRESSINGS = ['CLAMP', 'CLAMP_TO_EDGE', 'REPEAT', 'MIRRORED_REPEAT'].map((mode) => `CLK_ADDRESS_${mode}`);

/** With sides that are powers of two, a normalised coordinate is exact. */
function reads(extent: number[], suffix: string, type: Row['types'][number], format: Format): Row[] {
  const [n, lanes] = extent.length === 2 ? [2, 'lo'] : [4, 's0123'];
  const row = {
    types: [type],
    widths: [4],
    image: { ...format, extent },
    slack: () => LEAST_NORMAL.float,
    ulps: format.isNormalized ? 3 : 0,
  };
  const sides = `(float4)(${[...extent, 1, 1].slice(0, 4).join(', ')})`;
  // From a side before the image to a side beyond it, and never on the edge of a texel.
  const places = `float4 steps = convert_float4((uint4)(item * 7, item * 5 / 3, item * 3 / 7, 0) % convert_uint4(12 * ${sides}));
    float${n} at = (steps / 4 + 0.125f - ${sides}).${lanes}, share = at / ${sides}.${lanes};`;
  const sampled = (mode: string, filter: string, place: string): Row => ({
    ...row,
    before: `${places} const sampler_t sampler = CLK_NORMALIZED_COORDS_${place === 'share' ? 'TRUE' : 'FALSE'} | ${mode} | CLK_FILTER_${filter};`,
    call: `read_image${suffix}(picture, sampler, ${place})`,
  });
  const filtered = (filter: string): Row[] => [
    ...ADDRESSINGS.map((mode) => sampled(mode, filter, 'share')),
    ...ADDRESSINGS.slice(0, 2).map((mode) => sampled(mode, filter, 'at')),
  ];
  return [
    ...filtered('NEAREST'),
    ...ADDRESSINGS.slice(0, 2).map((mode) => sampled(mode, 'NEAREST', `convert_int${n}_rtn(at)`)),
    // The specification sets no bound for the linear filter.
    ...(format.isNormalized ? filtered('LINEAR').map((each) => ({ ...each, slack: () => 2 ** -6 })) : []),
    {
      ...row,
      before: places,
      call: `read_image${suffix}(picture, convert_int${n}(fmod(fabs(at), ${sides}.${lanes})))`,
    },
    ...each(['width', 'height', ...(n === 4 ? ['depth'] : [])], { ...row, call: '($T)get_image_@(picture)' }),
    { ...row, call: `get_image_dim(picture)${n === 2 ? '.xyxy' : ''}`, gives: 'int4' },
  ];
}

/** The image has a texel for each vector of the inputs. */
function write(extent: number[], suffix: string, type: Row['types'][number], format: Format): Row {
  const [width, height, depth = 1] = extent;
  const at = `(int4)(item % ${width}, item / ${width} % ${height}, item / ${width * height} % ${depth}, 0)`;
  const scale = format.channelType === 'uchar' ? 255 : 32767;
  const isNearHalf = (x: number): boolean => Math.abs(x) < 1 && Math.abs((Math.abs(x * scale) % 1) - 0.5) < 0.1;
  return {
    call: `write_image${suffix}(picture, ${at}${depth > 1 ? '' : '.xy'}, x)`,
    types: [type],
    widths: [4],
    gives: `${format.channelType}4`,
    image: { ...format, extent },
    writesImage: true,
    open: format.isNormalized
      ? [
          'it may be rounded by 0.6, and the two least values both mean -1',
          ({ x }) => isNearHalf(x) || (x <= -1 && scale > 255),
        ]
      : undefined,
  };
}

export const IMAGES: Row[] = ACCESSORS.flatMap(({ suffix, type, formats }) =>
  formats.flatMap((format) => [
    ...[
      [16, 8],
      [8, 4, 4],
    ].flatMap((extent) => reads(extent, suffix, type, format)),
    ...[
      [LANES / 4 / 20, 20],
      [LANES / 4 / 60, 10, 6],
    ].map((extent) => write(extent, suffix, type, format)),
  ]),
);
