// What a scalar parameter or a macro is for, going by its name and by what the kernel compares it with.
import type { Token } from '../../c/tokens.ts';

/** A small number that sizes an array. */
export type Knob = 'radius' | 'window' | 'channels' | 'bins' | 'layers';
export type Role = Knob | 'size' | 'group' | 'items' | 'offset' | 'other';

/** The guess for each, and another value that shows what follows from it. */
export const KNOB_VALUES: Record<Knob, [number, number]> = {
  radius: [2, 3],
  window: [5, 7],
  channels: [3, 2],
  bins: [256, 512],
  layers: [8, 5],
};

export const isKnob = (role: Role): role is Knob => role in KNOB_VALUES;

/** `filterWidth` and `FILTER_WIDTH` both give `filter width`. */
const wordsOf = (name: string): string =>
  name
    .replace(/([a-z])([A-Z\d])/g, '$1 $2')
    .replaceAll('_', ' ')
    .trim()
    .toLowerCase();

const FILTER = /filt|flt|mask|kern|window|\bwin\b|conv|stencil|\btaps?\b|coef|weight/;
/** The first that fits. */
const ROLES: [RegExp, Role][] = [
  [/iter|step|\brep|round|pass|seed|flag|mode|^use\b/, 'other'],
  [/radi|\brad\b|half|halo|apron|^k?r[xy]?$/, 'radius'],
  [/offset|start|begin|\boffs?\b|^(([xyz]|left|right|top|bottom) )?(pad(ding)?|border|margin|ghost)s?\b/, 'offset'],
  [/^[fk] ?([whs]|size|len|dim|width|height)$/, 'window'],
  [FILTER, 'window'],
  [/chan/, 'channels'],
  [/bins|bin (count|size)|buckets/, 'bins'],
  [/wpt|\bper (thread|item|wi|work)|^(items|elems|elements)$|^t[mn]$|unroll|\bvec|coars/, 'items'],
  [/tile|block|blk|group|\bwg|local|\bl(size|s|rows|cols)\b|threads|^r?[tb]s[mnk]?$|^b[xyzmn]$/, 'group'],
  [
    /^([nmkwhd]|n ?[ijklmxyz]|ld[abc]|n ?[a-z]*s)$|size|count|len|num|total|width|height|depth|rows|cols|dim|pitch/,
    'size',
  ],
  [/^(im[a-z]*|in|out|src|dst) [wh]$|^[wh] [a-c]$|^n /, 'size'],
];

export function roleOf(name: string): Role {
  return ROLES.find(([pattern]) => pattern.test(wordsOf(name)))?.[1] ?? 'other';
}

export const isFilterName = (name: string): boolean => FILTER.test(wordsOf(name));

/** 0 for x. Undefined where the name does not say. */
export function axisOf(name: string): number | undefined {
  const patterns = [
    /\b(n?x|[fk]?w|0)$|^x |width|cols|columns|pitch/,
    /\b(n?y|[fk]?h|1)$|^y |height|rows/,
    /\b(n?z|d|2)$|^z |depth/,
  ];
  const axis = patterns.findIndex((pattern) => pattern.test(wordsOf(name)));
  return axis < 0 ? undefined : axis;
}

/** The axis of each name that bounds a work-item's position, as in `row < M`, or that is the stride of its row. */
export function boundsIn(body: Token[]): Map<string, number> {
  const code = body.map(({ text }) => text).join(' ');
  const [positions, bounds] = [new Map<string, number>(), new Map<string, number>()];
  for (const [, name, value] of code.matchAll(/(\w+) = ([^;,]{1,300})/g)) {
    const direct = Array.from(value.matchAll(/get_(?:global|group)_id \( (\d)/g), (found) => Number(found[1]));
    const axes = new Set([...direct, ...value.split(' ').flatMap((word) => positions.get(word) ?? [])]);
    if (axes.size === 1 && !value.includes('[') && !positions.has(name)) positions.set(name, [...axes][0]);
  }
  for (const [, left, right] of code.matchAll(/\b(\w+) (?:<|>=) (?:\( )?(?=(\w+))/g)) {
    if (positions.has(left) && !bounds.has(right)) bounds.set(right, positions.get(left) ?? 0);
  }
  const factorsOf = (axis: number): string[] =>
    Array.from(code.matchAll(/\b(\w+)( \))? \* (?=(\w+))/g)).flatMap(([, left, isClosed, right]) => {
      if (positions.get(right) === axis) return left;
      return positions.get(left) === axis || (isClosed && axis === 1 && /stride/i.test(right)) ? right : [];
    });
  const ofColumns = factorsOf(0);
  for (const name of factorsOf(1)) if (!ofColumns.includes(name) && !bounds.has(name)) bounds.set(name, 0);
  return bounds;
}
