import { block, loop, textOf, unrolled, type Code } from '../../../plan/code.ts';
import { gathered, radicesOf, type EarlierPasses, type Lines, type LineWriter, type Style } from './lines.ts';

/** Eight complex vectors are about all that a CPU's registers hold. */
const RADIX = 8;
const FINE_POWERS = 16;

function transformFunction(length: number): Code {
  const radices = radicesOf(length, RADIX);
  const stages = radices.map((radix, at) => {
    const done = RADIX ** at;
    const from = at % 2 === 0 ? 'x' : 'y';
    // The last stage writes where it reads, so it can always end in x.
    const to = at === radices.length - 1 || from === 'y' ? 'x' : 'y';
    return loop(
      'j',
      length / radix,
      `cx v[${radix}];`,
      `const uint k = j % ${done};`,
      unrolled('r', radix, `v[r] = ${from}[j + r * ${length / radix}];`),
      done > 1 &&
        unrolled('r', radix - 1, `v[r + 1] = mul(v[r + 1], broadcast(root(roots, (r + 1) * k, ${done * radix})));`),
      `dft${radix}(v);`,
      unrolled('r', radix, `${to}[(j - k) * ${radix} + k + r * ${done}] = v[r];`),
    );
  });
  return block(`static void transform${length}(cx *restrict x, cx *restrict y, ROOTS)`, stages);
}

/** Looking up a root for each lane is slow, so most are products of two. */
function multiplyByPowers(array: string, length: number, { done, modes }: EarlierPasses): Code {
  const fine = Math.min(length, FINE_POWERS);
  const rootOf = (power: string): string =>
    gathered(modes.map((mode) => `root(roots, ${power} * ${mode}, ${done * length})`));
  return [
    loop('m', fine, `spare[m] = ${rootOf('m')};`),
    loop(
      'c',
      length / fine,
      `const cx coarse = ${rootOf(`c * ${fine}`)};`,
      loop('m', fine, `${array}[c * ${fine} + m] = mul(${array}[c * ${fine} + m], mul(coarse, spare[m]));`),
    ),
  ];
}

/**
 * For CPUs. One work-item takes whole lines, one to a vector lane, through Stockham stages between
 * two private arrays that stay in the first-level cache. It needs no barrier, which a CPU emulates at a price.
 */
export function serialWriter({ length }: Lines, { lanes }: Style): LineWriter {
  return {
    helpers: [textOf(transformFunction(length))],
    attributes: '__attribute__((reqd_work_group_size(1, 1, 1)))',
    begin: (arrays) => [
      `cx ${[...arrays, 'spare'].map((array) => `${array}[${length}]`).join(', ')};`,
      `const uint line = get_global_id(0) * ${lanes};`,
    ],
    prefetch: () => false,
    eachPoint: (body) => loop('m', length, body('m', 'm')),
    transform: (array, earlier) => [
      earlier ? multiplyByPowers(array, length, earlier) : false,
      `transform${length}(${array}, spare, roots);`,
    ],
    beforeStores: false,
    launch: (lineCount) => ({ global: [lineCount / lanes], local: [1] }),
  };
}
