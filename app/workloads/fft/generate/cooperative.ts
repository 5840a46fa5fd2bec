import { elementBytes } from '../../../arrays/elements.ts';
import { Unsupported } from '../../../model/errors.ts';
import { block, range, realLiteral, unrolled, type Code } from '../../../plan/code.ts';
import { gathered, radicesOf, type EarlierPasses, type Lines, type LineWriter, type Style } from './lines.ts';

/** How a work-group shares its lines: `threads` work-items to a line, `columns` lines (times the lanes) in all. */
interface Tile {
  points: number;
  threads: number;
  columns: number;
  /** Local memory passes real and imaginary parts in turn, in half the room. */
  isSplit: boolean;
}

/** A line in local memory has a gap after every `points` entries, which keeps strided writes off one bank. */
function pitchOf(length: number, points: number): number {
  return length + length / points + 1;
}

/** Each stage costs a trip through local memory, so 32 points pay where they save one. */
function bestPoints(length: number, isContiguous: boolean, { type }: Style): number {
  const stages = (points: number): number => radicesOf(length, points).length;
  // A contiguous line of doubles has parallelism to spare, and the registers are worth more.
  return stages(32) < stages(16) && !(isContiguous && type === 'double') ? 32 : 16;
}

export function tileOf({ length, count, inStride, outStride }: Lines, style: Style): Tile | null {
  const isContiguous = inStride === 1 && outStride === 1;
  // Short contiguous lines take fewer points each, so that neighbouring work-items still read neighbours.
  const wantedPoints = style.points === 'auto' ? bestPoints(length, isContiguous, style) : style.points;
  const points = Math.min(length, wantedPoints, isContiguous ? Math.max(4, length / 8) : Infinity);
  const threads = length / points;
  const partBytes = style.lanes * elementBytes(style.type);
  // A group must hold several adjacent strided lines, or most of each memory transaction is wasted.
  const leastColumns = isContiguous ? 1 : 32 / partBytes;
  const wanted = Math.max(
    leastColumns,
    (isContiguous ? style.tilePoints / 4 : style.tilePoints) / length / style.lanes,
    64 / threads,
    1,
  );
  for (let columns = Math.min(wanted, 2 ** Math.ceil(Math.log2(count / style.lanes))); columns >= 1; columns /= 2) {
    const bytes = threads === 1 ? 0 : columns * pitchOf(length, points) * partBytes;
    if (columns * threads > style.maxGroupSize || bytes > style.localBytes) continue;
    return { points, threads, columns, isSplit: 2 * bytes > style.localBytes };
  }
  return null;
}

/**
 * The table for `twiddled_dft` in fft/butterflies.cl, for butterfly `k` of a stage that follows `done` points.
 * Loads cost more than arithmetic, so each size loads one root and turns it for the others.
 */
function twiddles(radix: number, done: number, earlier: EarlierPasses = { done: 1, modes: ['0'] }): Code {
  const rootFor = (size: number): string =>
    gathered(earlier.modes.map((mode) => `root(roots, ${mode} + k * ${earlier.done}, ${earlier.done * done * size})`));
  const entry = (at: number): string => {
    if (at === 0) return rootFor(2);
    const loaded = 2 ** Math.floor(Math.log2(at));
    if (at === loaded) return rootFor(4 * loaded);
    const angle = (Math.PI / 2) * (at / loaded - 1);
    const turn = [Math.cos(angle), -Math.sin(angle)].map(realLiteral).join(', ');
    return `mul(twiddles[${loaded}], broadcast((real2)(${turn})))`;
  };
  return [`cx twiddles[${radix / 2}];`, range(radix / 2).map((at) => `twiddles[${at}] = ${entry(at)};`)];
}

/**
 * For GPUs. Work-item t holds points t, t + threads, ... of a line in registers. Each Stockham stage
 * transforms them there, and local memory deals them out again for the next.
 */
export function cooperativeWriter(lines: Lines, style: Style): LineWriter {
  const tile = tileOf(lines, style);
  if (!tile)
    throw new Unsupported(`A line of ${lines.length} points does not fit this device's work-group and local memory.`);
  const { points, threads, columns, isSplit } = tile;
  const { length, count, inStride, outStride, isReversed } = lines;
  const groupSize = threads * columns;
  const groupLines = columns * style.lanes;
  const isRagged = count % groupLines !== 0;
  const pitch = pitchOf(length, points);

  // Neighbouring work-items must touch neighbouring addresses: across lines if they are strided, else along one.
  const [readsAcross, writesAcross] = [inStride > 1, outStride > 1];
  const place = (across: boolean): Code => [
    across ? `t = id / ${columns}, column = id % ${columns};` : `t = id % ${threads}, column = id / ${threads};`,
    `line = group * ${groupLines} + column * ${style.lanes};`,
  ];
  const slot = (position: string): string =>
    readsAcross && writesAcross
      ? `(${position}) * ${columns} + column`
      : `column * ${readsAcross || writesAcross ? pitch : pitch - 1} + ${position}`;

  const stage = (array: string, radix: number, done: number, earlier?: EarlierPasses): Code => {
    const butterflies = points / radix;
    return unrolled(
      'j',
      butterflies,
      `cx v[${radix}];`,
      unrolled('r', radix, `v[r] = ${array}[j + r * ${butterflies}];`),
      done > 1 || earlier
        ? [
            `const uint k = (t + j * ${threads}) % ${done};`,
            twiddles(radix, done, earlier),
            `twiddled_dft${radix}(v, twiddles);`,
          ]
        : `dft${radix}(v);`,
      unrolled('r', radix, `${array}[j + r * ${butterflies}] = v[r];`),
    );
  };

  // Every stage but the last has the full radix. Offsets are written as constants, so they cost no arithmetic.
  const exchange = (array: string, done: number, turns: boolean): Code => {
    const gapped = (position: string): string => `${position} + ${position} / ${points}`;
    const step = readsAcross && writesAcross ? columns : 1;
    const offset = (stride: number): string => `(m * ${stride} + m * ${stride} / ${points}) * ${step}`;
    const parts = isSplit ? ['.re', '.im'] : [''];
    const wholeNumbers = !isSplit && style.lanes === 1;
    return block(
      '',
      `const uint first = t / ${done} * ${done * points} + t % ${done}, to = ${slot(gapped('first'))};`,
      turns && place(writesAcross),
      `const uint from = ${slot(gapped('t'))};`,
      parts.map((part) => [
        'barrier(CLK_LOCAL_MEM_FENCE);',
        unrolled(
          'm',
          points,
          `exchange[to + ${offset(done)}] = ${wholeNumbers ? `(real2)(${array}[m].re, ${array}[m].im)` : `${array}[m]${part}`};`,
        ),
        'barrier(CLK_LOCAL_MEM_FENCE);',
        unrolled(
          'm',
          points,
          `${array}[m]${part} = ${wholeNumbers ? 'broadcast' : ''}(exchange[from + ${offset(threads)}]);`,
        ),
      ]),
    );
  };

  // Memory is fastest when it is read in order, so groups prefetch it in that order, whichever lines it belongs to.
  const prefetch = (from: string): Code => {
    const tilePoints = groupLines * length;
    const lead = Math.floor(style.prefetchBytes / (2 * elementBytes(style.type) * tilePoints));
    // Strided lines reach across `length * inStride` points, all of which must be asked for in time.
    if (isRagged || lead * tilePoints < length * inStride) return false;
    const later = `(size_t)(group ${isReversed ? '-' : '+'} ${lead}) * ${tilePoints}`;
    return `if (get_group_id(0) + ${lead} < groups) prefetch_tile(${from} + ${later}, ${tilePoints}, ${groupSize});`;
  };

  return {
    helpers: [],
    attributes: `__attribute__((reqd_work_group_size(${groupSize}, 1, 1)))`,
    begin: (arrays) => [
      threads > 1 && `__local ${isSplit ? 'lanes' : style.lanes === 1 ? 'real2' : 'cx'} exchange[${columns * pitch}];`,
      `cx ${arrays.map((array) => `${array}[${points}]`).join(', ')};`,
      'const uint id = get_local_id(0), groups = get_num_groups(0);',
      `const uint group = ${isReversed ? 'groups - 1 - ' : ''}get_group_id(0);`,
      'uint t, column, line;',
      place(readsAcross),
      // Work-items past the last line must still meet every barrier.
      isRagged && `line = min(line, ${count - style.lanes}u);`,
    ],
    prefetch,
    eachPoint: (body) => unrolled('m', points, body('m', `t + m * ${threads}`)),
    transform(array, earlier) {
      const radices = radicesOf(length, points);
      return radices.map((radix, at) => [
        stage(array, radix, points ** at, earlier),
        at < radices.length - 1 &&
          exchange(array, points ** at, at === radices.length - 2 && readsAcross !== writesAcross),
      ]);
    },
    beforeStores: isRagged && `if (group * ${groupLines} + column * ${style.lanes} >= ${count}) return;`,
    launch: (lineCount) => ({ global: [Math.ceil(lineCount / groupLines) * groupSize], local: [groupSize] }),
  };
}
