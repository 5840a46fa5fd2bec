// How one work-item of a reduction folds its run of units.
import { block, type Code } from '../../plan/code.ts';
import type { Vector } from '../types.ts';
import { intrinsicCall } from './intrinsics.ts';
import type { Library } from './library.ts';
import { laneOf, typeName } from './names.ts';
import { LONGEST_SEQUENCE, type Operation, type Pass } from './passes.ts';

/** The statement that folds one value into another. */
export type Fold = (right: string, left: string) => string;

export interface Folder {
  type: string;
  fold: Fold;
}

/** Its type and its fold are those of one element. */
export interface Units extends Folder {
  pack: number;
  /** Leaves unit `at` of the tile in `unit`. */
  load: Code;
}

/** Folds whole units, each lane with the same lane of the other. */
export function lanewise(operation: Operation, unit: Vector, library: Library): Folder {
  const fold: Fold = (right, left) =>
    operation.kind === 'arithmetic'
      ? `${left} ${operation.operator}= ${right};`
      : `${left} = ${intrinsicCall(operation.name, [left, right], unit, unit, library)};`;
  return { type: typeName(unit), fold };
}

/** Leaves in `lane0` the fold of `unit`, in pairs. Unless it is whole, it may end in padding. */
function foldLanes({ pack, type, fold }: Units, isWhole: boolean): Code {
  const lanes = (first: number, count: number): Code => {
    if (count === 1) return `${type} lane${first} = ${laneOf('unit', first, pack)};`;
    const middle = first + count / 2;
    const guard = isWhole ? '' : `if (at * ${pack} + ${middle} < count) `;
    return [lanes(first, count / 2), lanes(middle, count / 2), guard + fold(`lane${middle}`, `lane${first}`)];
  };
  return lanes(0, pack);
}

/** Folds unit `at`, which is number `k` of the run, into `total`. */
function foldUnit(units: Units, at: string, isWhole: boolean): Code {
  return [
    `const uint at = ${at};`,
    units.load,
    foldLanes(units, isWhole),
    'if (k == 0) total = lane0;',
    `else ${units.fold('lane0', 'total')}`,
  ];
}

const wholeUnits = ({ pack }: Units): string => (pack > 1 ? `count / ${pack}` : 'count');

/** Leaves in `total` the fold of a short run, one unit after the other. */
export function foldRun({ run, isInterleaved }: Pass, units: Units): Code {
  const unit = (k: string | number): string => `first + ${k}${isInterleaved ? ' * team' : ''}`;
  return [
    block(
      `if (first < units && ${unit(run - 1)} < ${wholeUnits(units)})`,
      '#pragma unroll',
      block(`for (uint k = 0; k < ${run}; k++)`, foldUnit(units, unit('k'), true)),
    ),
    block(
      'else',
      block(`for (uint k = 0; k < ${run} && ${unit('k')} < units; k++)`, foldUnit(units, unit('k'), false)),
    ),
  ];
}

/** Folds into `total` what the blocks leave out: a unit that ends in padding, and one that halving leaves over. */
function foldRest({ run, isHalved }: Pass, units: Units): Code {
  if (isHalved)
    return block(
      'for (uint at = 2 * middle; first == 0 && at < units; at++)',
      units.load,
      foldLanes(units, false),
      units.fold('lane0', 'total'),
    );
  return (
    units.pack > 1 &&
    block(`if (span < ${run} && first + span < units)`, 'const uint k = span;', foldUnit(units, 'first + k', false))
  );
}

/** Leaves in `total` the fold of a long run. With `whole`, the lanes stay apart until the end, so the order is lost. */
export function foldBlocks(pass: Pass, units: Units, whole: Folder | null): Code {
  const { run, isHalved } = pass;
  const [{ type, fold }, value] = whole ? [whole, 'unit'] : [units, 'lane0'];
  const read = (at: string): Code => [`const uint at = ${at};`, units.load, !whole && foldLanes(units, true)];
  const step = [
    read('first + start + k'),
    `${type} term = ${value};`,
    isHalved && block('', read('middle + first + start + k'), fold(value, 'term')),
    'if (k == 0) block = term;',
    `else ${fold('term', 'block')}`,
  ];
  return [
    isHalved && ['// Both halves of the tile are read side by side.', `const uint middle = ${wholeUnits(units)} / 2;`],
    `// The run has \`span\` whole units. Folding them in blocks of ${LONGEST_SEQUENCE} keeps the rounding small.`,
    `const uint left = first < units ? ${isHalved ? 'middle' : wholeUnits(units)} - first : 0, span = left < ${run} ? left : ${run};`,
    `${type} blocks = ${whole ? `(${type})(0)` : 'total'};`,
    block(
      `for (uint start = 0; start < span; start += ${LONGEST_SEQUENCE})`,
      `${type} block = blocks;`,
      block(
        `if (start + ${LONGEST_SEQUENCE} <= span)`,
        '#pragma unroll',
        block(`for (uint k = 0; k < ${LONGEST_SEQUENCE}; k++)`, step),
      ),
      block('else', block('for (uint k = 0; start + k < span; k++)', step)),
      'if (start == 0) blocks = block;',
      `else ${fold('block', 'blocks')}`,
    ),
    whole ? block('', `const ${type} unit = blocks;`, foldLanes(units, true), 'total = lane0;') : 'total = blocks;',
    foldRest(pass, units),
  ];
}
