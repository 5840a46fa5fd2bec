// A row of the table of built-in functions, and the cases that it stands for.
import { elementBytes, VECTOR_TYPES, type Real } from '../../../app/arrays/elements.ts';
import type { ImageLayout } from '../../../app/plan/resources.ts';
import { INTEGERS, type Type } from './inputs.ts';

export const VECTORS = [2, 3, 4, 8, 16];
export const EVERY_WIDTH = [1, ...VECTORS];

/** What one lane of a result was computed from. `xs` and `ys` are the whole of `x` and `y`. */
export type Given = Record<Variable, number> & { type: Real; xs: number[]; ys: number[] };

/**
 * In its code, `x`, `y` and `z` are of the type `$T`, which has `$W` lanes of `$S` and ends in `$N`. `a` and `b` are of
 * `$S`, `n` of `int$N`, and `c` and `u` of `$I` and `$U`, the signed and unsigned integers of `$T`'s size. `$E` is
 * one lane of `$U`.
 */
export interface Row {
  call: string;
  /** Statements before the call. */
  before?: string;
  types: readonly Type[];
  /** By default a scalar and one vector, whose width changes from type to type and from row to row. */
  widths?: number[];
  /** The result's type, where it is not `$T`. `$M` is that of a comparison. */
  gives?: string;
  /** The specification's bound, or those for float and double. With none, the bits must be the same, NaNs apart. */
  ulps?: number | [float: number, double: number];
  /** A further absolute error. */
  slack?(given: Given): number;
  /** A subnormal result may be a zero of either sign. */
  mayFlush?: boolean;
  /** Where the specification allows several results, and why. */
  open?: [why: string, isOpen: (given: Given) => boolean];
  /** What PoCL computes in place of the call, and why. */
  reference?: [why: string, call: string];
  /** PoCL computes a vector's lanes with the scalar function. */
  isCheckedByLanes?: boolean;
  launch?: Sizes;
  image?: ImageLayout;
  /** The call is a statement, and its results are the image's texels. */
  writesImage?: boolean;
}

export interface Sizes {
  global: number[];
  local: number[];
  offset?: number[];
}

export interface Case {
  family: string;
  row: Row;
  type: Type;
  width: number;
  result: { element: Type; width: number };
}

/** Each one's type, and which of the inputs' arguments it is. */
export const VARIABLES = {
  x: ['$T', 0],
  y: ['$T', 1],
  z: ['$T', 2],
  a: ['$S', 1],
  b: ['$S', 2],
  n: ['int$N', 1],
  u: ['$U', 1],
  c: ['$I', 2],
} as const;
export type Variable = keyof typeof VARIABLES;

export function spelt(code: string, { type, width }: Pick<Case, 'type' | 'width'>): string {
  const N = width > 1 ? String(width) : '';
  const signed = INTEGERS[2 * Math.log2(elementBytes(type))];
  const I = signed + N;
  const words: Record<string, string> = {
    T: type + N,
    S: type,
    N,
    W: `${width}`,
    I,
    U: `u${I}`,
    E: `u${signed}`,
    M: N ? I : 'int',
  };
  return code.replace(/\$([A-Z])/g, (_, letter: string) => words[letter]);
}

export const shapeOf = (name: string): Case['result'] => VECTOR_TYPES.get(name) as Case['result'];

export function variablesOf({ row, type, width }: Case) {
  const words = new Set([row.before, row.call, row.reference?.[1]].join(' ').match(/(?<![.\w$])\w+/g));
  return Object.entries(VARIABLES)
    .filter(([name]) => words.has(name))
    .map(([name, [written, argument]]) => ({ name, argument, ...shapeOf(spelt(written, { type, width })) }));
}

export function casesOf(family: string, rows: Row[]): Case[] {
  return rows.flatMap((row, turn) =>
    row.types.flatMap((type, step) =>
      (row.widths ?? [1, VECTORS[(turn + step) % VECTORS.length]]).map((width) => {
        const result = shapeOf(spelt(row.gives ?? '$T', { type, width }));
        return { family, row, type, width, result };
      }),
    ),
  );
}

/** Rows that differ only in a word, which stands for `@`. */
export function each(words: string | string[], row: Row): Row[] {
  return (Array.isArray(words) ? words : words.split(' ')).map((word) => ({
    ...row,
    call: row.call.replaceAll('@', () => word),
    before: row.before?.replaceAll('@', () => word),
  }));
}
