// The functions of floating-point numbers, with the bounds of the specification's section "Relative error as ULPs".
import { LEAST_NORMAL, UNIT_ROUNDOFF } from '../../../app/arrays/elements.ts';
import { LARGEST, REALS } from './inputs.ts';
import { each, VECTORS, type Given, type Row } from './row.ts';

const types = REALS;
const FLOAT = ['float'] as const;

const within = (ulps: Row['ulps'], call: string, names: string): Row[] => each(names, { call, types, ulps });
const largestOf = (values: number[]): number => Math.max(...values.map(Math.abs));
const epsilon = ({ type }: Given): number => 2 * UNIT_ROUNDOFF[type];
const isPole = ({ x }: Given): boolean => !(x > 0) && (!Number.isFinite(x) || Number.isInteger(x));

const BOTH_ZERO: Row['open'] = ['either of two zeros may be taken', ({ x, y = NaN, a = y }) => x === 0 && a === 0];
const NOT_FINITE = (...values: (keyof Given)[]): Row['open'] => [
  'it is undefined for infinities and NaN, and either of two zeros may be taken',
  (given) =>
    values.some((name) => !Number.isFinite(given[name])) || values.filter((name) => given[name] === 0).length > 1,
];
/** The specification sets no bound. This one is absolute too, since the function has zeros. */
const LOG_GAMMA = { types, ulps: 64, slack: (given: Given) => 64 * epsilon(given) };

/** `sign` is that of a zero, as the specification's "Edge case behavior" or the function's true value has it. */
const withZero = (call: string, ulps: number, sign: string): Row => ({
  call,
  types,
  ulps,
  reference: ['its zeros have the wrong sign', `${call} == 0 ? copysign(($T)0, ($T)(${sign})) : ${call}`],
});

const second = (call: string, type: string, row: Partial<Row> = {}): Row[] => [
  { types, before: `${type} other;`, call, ...row },
  { types, before: `${type} other; ${call};`, call: 'other', gives: type, ...row },
];

const LANEWISE: Row[] = [
  ...within(0, '@(x)', 'ceil fabs floor logb rint round trunc'),
  ...within(2, '@(x)', 'cbrt log1p rsqrt'),
  ...within(3, '@(x)', 'exp exp2 exp10 expm1 log log2 log10'),
  ...within([3, 0], '@(x)', 'sqrt'),
  ...within(4, '@(x)', 'acos acosh asin asinh cos cosh sin sinh'),
  ...within(5, '@(x)', 'acospi asinpi atan atanh tan tanh'),
  ...within(16, '@(x)', 'erf erfc'),
  withZero('cospi(x)', 4, '1'),
  withZero('sinpi(x)', 4, 'x'),
  withZero('tanpi(x)', 6, 'fabs(fmod(x, 2)) == 1 ? -x : x'),
  withZero('atanpi(x)', 5, 'x'),
  withZero('tgamma(x)', 16, 'fmod(floor(x), 2) == 0 ? 1 : -1'),
  ...within(0, '@(x, y)', 'copysign fdim fmod nextafter remainder'),
  ...within(4, '@(x, y)', 'hypot'),
  ...within(6, '@(x, y)', 'atan2 atan2pi'),
  ...within(16, '@(x, y)', 'pow powr'),
  ...within(16, '@(x, n)', 'pown rootn'),
  ...each('fmax fmin maxmag minmag', { call: '@(x, y)', types, open: BOTH_ZERO }),
  { call: 'fma(x, y, z)', types },
  {
    call: 'mad(x, y, z)',
    types,
    ulps: 1,
    slack: (given) => epsilon(given) * (Math.abs(given.x * given.y) + LEAST_NORMAL[given.type]),
    open: ['the product may be rounded, and overflow', ({ x, y, type }) => Math.abs(x * y) > LARGEST[type]],
  },
  { call: 'ldexp(x, n)', types },
  {
    call: 'ilogb(x)',
    types,
    gives: 'int$N',
    open: ['the values of FP_ILOGB0 and FP_ILOGBNAN may differ', ({ x }) => x === 0 || Number.isNaN(x)],
  },
  { call: 'x == 0 ? ilogb(x) == FP_ILOGB0 : x != x && ilogb(x) == FP_ILOGBNAN', types, widths: [1], gives: 'int' },
  { call: 'nan(u)', types },
  { call: 'lgamma(x)', ...LOG_GAMMA },
  { before: 'int$N other;', call: 'lgamma_r(x, &other)', ...LOG_GAMMA },
  {
    before: 'int$N other; lgamma_r(x, &other);',
    call: 'other',
    types,
    gives: 'int$N',
    open: ['version 1.2 gives no sign at a pole', isPole],
  },
  ...second('sincos(x, &other)', '$T', { ulps: 4 }),
  { ...withZero('fract(x, &other)', 0, 'x == 0 || isinf(x) ? x : 1'), before: '$T other;' },
  { before: '$T other; fract(x, &other);', call: 'other', types },
  ...second('modf(x, &other)', '$T'),
  ...second('frexp(x, &other)', 'int$N'),
  { before: 'int$N other;', call: 'remquo(x, y, &other)', types },
  { before: 'int$N other; remquo(x, y, &other);', call: 'other % 128', types, gives: 'int$N' },
];

export const MATH: Row[] = [
  // PoCL's vector forms of pow and remainder, among others, are wrong at the ends of the range.
  ...LANEWISE.map((row) => ({ ...row, isCheckedByLanes: true })),
  ...each('fmax fmin', { call: '@(x, a)', types, widths: [4], open: BOTH_ZERO }),
  {
    before: 'int power = item % 600 - 300;',
    call: 'ldexp(x, power)',
    reference: ['it rounds subnormal floats twice', 'convert_$T(ldexp(convert_double$N(x), power))'],
    types,
    widths: [1, 4],
  },
];

const isUsual = (...values: number[]): boolean => values.every((value) => value > 0.01 && value < 8);
const OWN_ERROR = "its range and its error are the device's own";
const NATIVE: Omit<Row, 'call'> = {
  types: FLOAT,
  ulps: 8192,
  slack: () => 2 ** -16,
  open: [OWN_ERROR, ({ x, y = 1 }) => !isUsual(x, y)],
};
const isSubnormal = (value: number): boolean => value !== 0 && Math.abs(value) < LEAST_NORMAL.float;
const HALF: Omit<Row, 'call'> = {
  types: FLOAT,
  ulps: 8192,
  mayFlush: true,
  open: ['subnormals may count as zero', ({ x, y = 1 }) => isSubnormal(x) || isSubnormal(y)],
};
const UNARY = 'exp exp2 exp10 log log2 log10 recip rsqrt sqrt';

export const APPROXIMATE: Row[] = [
  ...each(`${UNARY} cos sin`, { ...NATIVE, call: 'native_@(x)' }),
  { ...NATIVE, call: 'native_tan(x)', open: [OWN_ERROR, ({ x }) => !isUsual(x, Math.abs(Math.cos(x)))] },
  ...each('divide powr', { ...NATIVE, call: 'native_@(x, y)' }),
  ...each(UNARY, { ...HALF, call: 'half_@(x)' }),
  ...each('divide powr', { ...HALF, call: 'half_@(x, y)' }),
  ...each('cos sin tan', {
    ...HALF,
    call: 'half_@(x)',
    open: ['its range ends at 2^16', ({ x }) => Math.abs(x) > 2 ** 16],
  }),
];

const mixing = (by: 'z' | 'b'): Row => ({
  call: `mix(x, y, ${by})`,
  types,
  slack: (given) => 4 * epsilon(given) * (largestOf([given.x, given.y]) + LEAST_NORMAL[given.type]),
  open: [
    'it is undefined outside 0 to 1, and the difference may overflow',
    (given) => !(given[by] >= 0 && given[by] <= 1 && Math.abs(given.y - given.x) <= LARGEST[given.type]),
  ],
});
const smoothing = (low: 'y' | 'a', high: 'z' | 'b'): Row => ({
  call: `smoothstep(${low}, ${high}, x)`,
  types,
  slack: () => 1e-5,
  open: [
    'it is undefined for NaN and for edges out of order, and a difference may overflow',
    (given) => !(given[low] < given[high] && largestOf([given.x, given[low], given[high]]) < LARGEST[given.type] / 2),
  ],
});
const clamping = (low: 'y' | 'a', high: 'z' | 'b'): Row => ({
  call: `clamp(x, ${low}, ${high})`,
  types,
  open: [
    'it is undefined for limits out of order, and either of two zeros may be taken',
    (given) => !(given[low] <= given[high]) || [given.x, given[low], given[high]].filter((is) => is === 0).length > 1,
  ],
});

export const COMMON: Row[] = [
  ...within(2, '@(x)', 'degrees radians'),
  { call: 'sign(x)', types },
  ...each('max min', { call: '@(x, y)', types, open: NOT_FINITE('x', 'y') }),
  ...each('max min', { call: '@(x, a)', types, open: NOT_FINITE('x', 'a') }),
  ...each('y a', { call: 'step(@, x)', types }),
  ...[clamping('y', 'z'), clamping('a', 'b'), mixing('z'), mixing('b'), smoothing('y', 'z'), smoothing('a', 'b')],
];

/** Version 1.2 sets no bounds for these. Version 3.0's are used. */
const ofProducts = (roundings: number): Pick<Row, 'types' | 'slack' | 'open'> => ({
  types,
  slack: (given) => roundings * epsilon(given) * (largestOf(given.xs) * largestOf(given.ys) + LEAST_NORMAL[given.type]),
  open: [
    'a product may overflow, or be fused with its sum',
    ({ xs, ys, type }) => 4 * largestOf(xs) * largestOf(ys) > LARGEST[type],
  ],
});
const fast = (width: number, lanes: (given: Given) => number[]): Omit<Row, 'call'> => ({
  types: FLOAT,
  widths: [width],
  ulps: 8192 + width,
  open: [
    'the sum of squares may overflow or underflow',
    (given) => {
      const squares = Math.hypot(...lanes(given)) ** 2;
      return squares !== 0 && !(squares >= LEAST_NORMAL.float && squares <= LARGEST.float);
    },
  ],
});

const KEEPS_NAN: Row['reference'] = ['it makes 0 of a scalar NaN', 'isnan(x) ? x : normalize(x)'];

export const GEOMETRIC: Row[] = [
  // The lanes of z are far apart in size.
  { call: 'length(z)', types, widths: [2, 3, 4], gives: '$S', ulps: 3.75 },
  {
    call: 'normalize(z)',
    reference: ['doubles have room for every square', 'convert_$T(normalize(convert_double$N(z)))'],
    types: FLOAT,
    widths: [2, 3, 4],
    ulps: 4,
  },
  { call: 'cross(x, y)', widths: [3, 4], ...ofProducts(3) },
  ...[1, 2, 3, 4].flatMap((width): Row[] => [
    { call: 'dot(x, y)', widths: [width], gives: '$S', ...ofProducts(2 * width - 1) },
    { call: 'length(x)', types, widths: [width], gives: '$S', ulps: 2.75 + width / 2 },
    { call: 'distance(x, y)', types, widths: [width], gives: '$S', ulps: 2.5 + 2 * width },
    { call: 'normalize(x)', types, widths: [width], ulps: 2 + width, reference: width > 1 ? undefined : KEEPS_NAN },
    { call: 'fast_length(x)', gives: '$S', ...fast(width, ({ xs }) => xs) },
    { call: 'fast_distance(x, y)', gives: '$S', ...fast(width, ({ xs, ys }) => xs.map((x, at) => x - ys[at])) },
    { call: 'fast_normalize(x)', ...fast(width, ({ xs }) => xs) },
  ]),
];

export const REAL_TESTS: Row[] = [
  ...each('isfinite isinf isnan isnormal signbit', { call: '@(x)', types, gives: '$M' }),
  ...each('isequal isnotequal isgreater isgreaterequal isless islessequal islessgreater isordered isunordered', {
    call: '@(x, y)',
    types,
    gives: '$M',
  }),
];

export const REAL_OPERATORS: Row[] = [
  ...each('+ - *', { call: 'x @ y', types }),
  { call: 'x / y', types, ulps: [2.5, 0] },
  { call: 'a - x', types, widths: VECTORS },
];
