import type { Token } from '../../../c/tokens.ts';

/** What to write in place of a token. */
export type Edits = Map<Token, string>;

const SCALARS = 'u?char|u?short|u?int|u?long|float|double';
const WIDTHS = '2|3|4|8|16';

export const SCALAR_WORD = new RegExp(`^(?:${SCALARS}|(?:un)?signed|bool|size_t|const)$`);
export const VECTOR_TYPE = new RegExp(`^(?:${SCALARS})(?:${WIDTHS})$`);

/** Names that are free in OpenCL C, but are keywords of C++ or belong to CUDA's C library. */
const TAKEN = new Set(
  `alignas alignof and and_eq bitand bitor catch class compl concept consteval constexpr constinit decltype delete
  explicit export friend mutable namespace new noexcept not not_eq nullptr operator or or_eq protected public requires
  static_assert template this throw try typeid typename using virtual xor xor_eq weir
  clock free j0 j1 jn malloc memcpy memset norm normcdf rnorm y0 y1 yn`.split(/\s+/),
);

const REPLACED = new Map([
  ['restrict', '__restrict__'],
  ['__restrict', '__restrict__'],
  ['_Static_assert', 'static_assert'],
  ['_Bool', 'bool'],
  ['__asm__', 'asm'],
  ['__asm', 'asm'],
  ['__volatile__', 'volatile'],
  // A long has 32 bits on Windows.
  ['long', 'long long'],
  // A char has no sign on Arm.
  ['char', 'signed char'],
  ['__constant', 'const'],
  ...'register __global __local __private __generic __read_only __write_only __read_write'
    .split(' ')
    .map((word) => [word, ''] as const),
]);

/** Families of built-in functions whose names hold their template arguments. */
const FAMILIES: [RegExp, (...parts: string[]) => string][] = [
  [
    new RegExp(`^convert_((?:${SCALARS})(?:${WIDTHS})?)(_sat)?(?:_(rt[ezpn]))?$`),
    (type, saturates, rounding = 'usual') =>
      `weir::convert<${cppWord(type)}, ${Boolean(saturates)}, weir::rounding::${rounding}>`,
  ],
  [new RegExp(`^as_((?:${SCALARS})(?:${WIDTHS})?)$`), (type) => `weir::reinterpret<${cppWord(type)}>`],
  [new RegExp(`^v(load|store)(${WIDTHS})$`), (verb, width) => `weir::${verb}_lanes<${width}>`],
  [
    new RegExp(`^v(load|store)(a?)_half(${WIDTHS})?(?:_(rt[ezpn]))?$`),
    (verb, aligned, width = '1', rounding = 'rte') =>
      `weir::${verb}_halves<${width}, ${aligned && width === '3' ? 4 : width}, weir::rounding::${rounding}>`,
  ],
  [/^((?:0[xX][\da-fA-F]+|\d+)[uU]?)[lL]([uU]?)$/, (digits, unsigned) => `${digits}LL${unsigned}`],
];

/** What a token of OpenCL C is called in C++, wherever it stands. */
export function cppWord(text: string): string {
  if (TAKEN.has(text)) return `${text}_`;
  for (const [pattern, rewrite] of FAMILIES) {
    const found = pattern.exec(text);
    if (found) return rewrite(...found.slice(1));
  }
  return REPLACED.get(text) ?? text;
}

export function textAt(tokens: Token[], at: number, edits: Edits): string {
  return edits.get(tokens[at]) ?? cppWord(tokens[at].text);
}
