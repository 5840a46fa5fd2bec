// The functions of integers and of bits, and the conversions. All are exact.
import { elementBytes, integerRange } from '../../../app/arrays/elements.ts';
import { INTEGERS, isReal, LANES, TYPES, type Type } from './inputs.ts';
import { each, EVERY_WIDTH, type Row } from './row.ts';

const types = INTEGERS;
const SIGNED = INTEGERS.filter((type) => !type.startsWith('u'));
export const ROUNDINGS = ['', '_rte', '_rtz', '_rtp', '_rtn'];

export const INTEGER: Row[] = [
  { call: 'abs(x)', types, gives: '$U' },
  { call: 'abs_diff(x, y)', types, gives: '$U' },
  ...each('clz popcount', { call: '@(x)', types }),
  ...each('add_sat sub_sat hadd rhadd max min mul_hi rotate', { call: '@(x, y)', types }),
  ...each('max min', { call: '@(x, a)', types, widths: [4] }),
  ...each('mad_hi mad_sat', { call: '@(x, y, z)', types }),
  { call: 'clamp(x, min(y, z), max(y, z))', types },
  { call: 'clamp(x, min(a, b), max(a, b))', types, widths: [3] },
  ...INTEGERS.slice(0, -2).map((type, at) => ({
    call: 'upsample(x, u)',
    types: [type],
    gives: `${INTEGERS[at + 2]}$N`,
  })),
  // Of factors over 24 bits, the product is the device's own.
  { call: 'mul24(x >> 8, y >> 8)', types: ['int', 'uint'] },
  { call: 'mad24(x >> 8, y >> 8, z)', types: ['int', 'uint'] },
];

export const SELECTIONS: Row[] = [
  ...each('any all', { call: '@(x)', types: SIGNED, widths: EVERY_WIDTH, gives: 'int' }),
  { call: 'bitselect(x, y, z)', types: TYPES },
  ...each('c u', { call: 'select(x, z, @)', types: TYPES }),
];

const SHUFFLED = [2, 4, 8, 16];

export const SHUFFLES: Row[] = SHUFFLED.flatMap((to) =>
  ['shuffle(x', 'shuffle2(x, y'].map((start) => ({
    call: `${start}, vload${to}(item % ${LANES / 16}, all_$E + ${2 * LANES}))`,
    types: TYPES.filter((_, at) => (at + Math.log2(to)) % 2 === 0),
    widths: SHUFFLED,
    gives: `$S${to}`,
  })),
);

function conversionsTo(to: Type): Row[] {
  const [least, beyond] = integerRange(to);
  const open: Row['open'] = [
    "out of range, the result is the device's own",
    ({ x, type }) => isReal(type) && !(x >= least && Math.ceil(x) < beyond),
  ];
  const row = { types: TYPES, gives: `${to}$N` };
  return ROUNDINGS.flatMap((rounding) =>
    isReal(to)
      ? [{ ...row, call: `convert_${to}$N${rounding}(x)` }]
      : [
          { ...row, call: `convert_${to}$N${rounding}(x)`, open },
          { ...row, call: `convert_${to}$N_sat${rounding}(x)` },
        ],
  );
}

export const CONVERSIONS: Row[] = [
  ...TYPES.flatMap(conversionsTo),
  ...TYPES.map((to) => ({
    call: `as_${to}$N(x)`,
    types: TYPES.filter((from) => elementBytes(from) === elementBytes(to)),
    gives: `${to}$N`,
  })),
  { call: 'as_uchar16(x)', types: ['int', 'float'], widths: [4], gives: 'uchar16' },
  { call: 'as_int2(x)', types: ['long', 'double'], widths: [1], gives: 'int2' },
  { call: 'as_float3(x)', types: ['int'], widths: [4], gives: 'float3' },
];

export const INTEGER_OPERATORS: Row[] = [
  // Signed overflow is undefined.
  ...each('+ - *', { call: 'x @ y', types: ['uchar', 'uint', 'ulong'] }),
  ...each('& | ^ << >>', { call: 'x @ y', types }),
  ...each('/ %', { call: '(x | ($T)1) @ (y | ($T)1)', types }),
  ...each('<<= >>=', { before: '$T changed = x; changed @ u;', call: 'changed', types }),
  { call: '~x', types },
  ...each('== != < > <= >= && ||', { call: 'x @ y', types: TYPES, gives: '$M' }),
  { call: '!x', types: TYPES, gives: '$M' },
  { call: 'c ? x : y', types: TYPES },
  { call: 'x >> a', types, widths: [2] },
];
