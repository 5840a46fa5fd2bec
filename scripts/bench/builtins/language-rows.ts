// What OpenCL C has besides functions, and C++ lacks or reads otherwise.
import { TYPES } from './inputs.ts';
import { each, EVERY_WIDTH, type Row } from './row.ts';

const CONSTANTS = 'E LOG2E LOG10E LN2 LN10 PI PI_2 PI_4 1_PI 2_PI 2_SQRTPI SQRT2 SQRT1_2';
const LIMITS = 'DIG MANT_DIG MAX_10_EXP MAX_EXP MIN_10_EXP MIN_EXP MAX MIN EPSILON';

const ofInt = (call: string, before?: string): Row => ({ before, call, types: ['int'], widths: [1] });
const ofBool = (call: string, before = ''): Row => ({
  before: `bool holds = a < b; ${before}`,
  call,
  types: ['char', 'uint', 'long', 'float'],
  widths: [4],
});

export const LANGUAGE: Row[] = [
  ...each('$T x x*y', { call: 'vec_step(@)', types: ['char', 'float'], widths: EVERY_WIDTH, gives: 'int' }),
  ...['($T)holds', '($T)(holds)', '($T)(a < b)', '($T)((a < b))', '($T)!holds', '($T)(holds && a)'].map((call) =>
    ofBool(call),
  ),
  ofBool('($T)(holds, holds, a < b, 0)'),
  ofBool('v', '$T v = holds;'),
  ofBool('v', '$T v = a < b;'),
  ofInt('clz(x < y) + as_int(x > y) + popcount(x == y)'),
  ofInt('(char)x + ((char)y < 0) + (signed char)z + (unsigned char)x'),
  ofInt(String.raw`'\xff' + '\200' + 'a' + (int)sizeof('a')`),
  ofInt('text[item % 3]', String.raw`constant char *text = item % 2 ? "a\xe9z" : "\xff" "bc";`),
  ofInt('word[item % 3] + (int)sizeof word', String.raw`char word[] = "a\xe9z";`),
  {
    call: 'vload4(item % 99, (global const signed char *)all_char) ^ x',
    reference: ['to its compiler, signed char is another type than char', 'vload4(item % 99, all_char) ^ x'],
    types: ['char'],
    widths: [4],
  },
  ...each('wzyx s3102 xxww', { call: 'x.@', types: TYPES, widths: [4] }),
  {
    call: 'x.abgr',
    reference: ['these names came with version 3.0', 'x.wzyx'],
    types: ['uchar', 'float'],
    widths: [4],
  },
  ...each('lo hi even odd', { call: 'x.@', types: ['short', 'double'], widths: [16], gives: '$S8' }),
  ...each('lo=y.odd s71=y.s23 even.hi=y.lo.lo s5=a', {
    before: '$T v = x; v.@;',
    call: 'v',
    types: ['int'],
    widths: [8],
  }),
  { before: '$T v = x; v.zx++; --v.xy; v.yw -= y.lo;', call: 'v', types: ['uint'], widths: [4] },
  { call: '({ $T t = x; for (int k = 0; k < 2; k++) ({ t += y; }); t ^ ({ z; }); })', types: ['uint'] },
  { call: '($T)(int)(x.x < y.x) + ($T)(unsigned char)a', types: ['int'], widths: [4] },
  ...each(CONSTANTS, { call: '(double2)(M_@, M_@_F)', types: ['double'], widths: [2] }),
  ...each(LIMITS, { call: '(double2)(FLT_@, DBL_@)', types: ['double'], widths: [2] }),
  ...each('MAXFLOAT HUGE_VALF HUGE_VAL INFINITY NAN FLT_RADIX signbit(NAN)', {
    call: '@',
    types: ['double'],
    widths: [1],
  }),
  ...each('CHAR SCHAR SHRT INT LONG', { call: '(long2)(@_MIN, @_MAX)', types: ['long'], widths: [2] }),
  ...each('CHAR_BIT UCHAR_MAX USHRT_MAX UINT_MAX ULONG_MAX', { call: '@', types: ['ulong'], widths: [1] }),
];
