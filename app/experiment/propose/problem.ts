// Chooses how large the problem is: enough work to be timed, and not so much that it takes minutes or does not fit.
import { product, roundUp } from '../../arrays/elements.ts';
import { hasGroups } from './layout.ts';
import { Shapes, type Trial } from './shapes.ts';
import { TRIAL_GROUPS, type Layout, type Names, type KernelAnalysis } from './kernel-analysis.ts';

/** By the number of sizes. Square and cubic, so that a size parameter is right whichever extent it means. */
const SIDES = [2 ** 20, 512, 64];
/** Where each work-item takes all of an array, and where it takes a row of a matrix. */
const ALL_PAIRS_SIDE = 4096;
const MATRIX_SIDE = 512;
/** With these, an array of float4 still fits the constant memory that every device has. */
const CONSTANT_SIDES = [1024, 32, 16];
const CONSTANT_BYTES = 2 ** 16;
const LOCAL_BYTES = 2 ** 15;
/** A kernel that takes more in a small trial is not followed through a full one. */
const SLOW_STEPS = 200_000;

export function chooseProblem(
  analysis: KernelAnalysis,
  chosen: Layout,
): { layout: Layout; shapes: Shapes; names: Names } {
  const { sizes, parameters } = analysis;
  const trialOf = (names: Names, layout = chosen): Trial => ({ names, trace: analysis.trace(layout, names) });
  const [first, second] = [analysis.smallNames(chosen), analysis.smallNames(chosen, TRIAL_GROUPS[1], true)].map(
    (names) => trialOf(names),
  );
  let ofMacros: Trial[] | undefined;
  const varied = (): Trial[] =>
    (ofMacros ??= (first.trace.steps > SLOW_STEPS ? [] : analysis.variableMacros).flatMap((macro) => {
      const other = analysis.varied(macro);
      if (!other) return [];
      const names = other.smallNames(chosen);
      return { names, trace: other.trace(chosen, names) };
    }));
  const rough = new Shapes(analysis, chosen, [first, second], varied);
  const buffers = parameters.filter(({ kind }) => kind === 'global' || kind === 'constant');

  // A launch that is rounded up leaves the sizes as they are, so every version of a kernel gets the same.
  const isRounded = chosen.global[0].startsWith('ceil');
  const namesOf = (side: number, isExact = isRounded): Names =>
    analysis.namesFor(
      sizes.map((_, axis) => (isExact ? side : roundUp(side, chosen.spans[axis] ?? chosen.spans[0]))),
      chosen.group,
    );
  const fits = (side: number): boolean =>
    parameters.every((parameter) => {
      const { kind, bytes } = parameter;
      const shape =
        kind === 'constant' ? rough.ofBuffer(parameter) : kind === 'local' ? [rough.ofLocal(parameter)] : [];
      const count = product(shape.map((extent) => analysis.numberOf(extent, namesOf(side))));
      return count * (bytes ?? 16) <= (kind === 'local' ? LOCAL_BYTES : CONSTANT_BYTES);
    });
  let side = SIDES[sizes.length - 1];
  if (sizes.length === 1) {
    const longer = analysis.trace(chosen, analysis.smallNames(chosen, [4]));
    if (longer.isCut && !first.trace.isCut) side = MATRIX_SIDE;
    if (longer.steps > 1.5 * first.trace.steps) side = Math.min(side, ALL_PAIRS_SIDE);
    if (
      buffers.some(
        (buffer) => rough.ofBuffer(buffer).filter((extent) => extent.split(/\W+/).includes(sizes[0])).length > 1,
      )
    )
      side = MATRIX_SIDE;
  }
  if (!fits(side) && fits(CONSTANT_SIDES[sizes.length - 1])) side = Math.min(side, CONSTANT_SIDES[sizes.length - 1]);
  const isSlow = sizes.length === 1 && (second.trace.isCut || second.trace.steps > SLOW_STEPS);
  const shapes = isSlow ? rough : new Shapes(analysis, chosen, [first, second, trialOf(namesOf(side))], varied);
  if (isRounded || !hasGroups(analysis) || sizes.length > analysis.rank)
    return { layout: chosen, shapes, names: namesOf(side) };

  // A kernel that minds its edges takes any size, if the launch is rounded up to whole work-groups.
  const global = chosen.global.map((items, axis) => {
    const group = analysis.groupNames(chosen)[axis];
    const groups = `${items.replaceAll('//', '/')} / ${group}`.replace(/ \* (\w+) \/ \1$/, '');
    return `ceil(${groups}) * ${group}`;
  });
  const layout = { ...chosen, global };
  const ragged = [
    trialOf(
      analysis.namesFor(
        sizes.map((size) => first.names[size] + 1),
        chosen.group,
      ),
      layout,
    ),
  ];
  const needsRounding =
    !analysis.hasFixedSizes || sizes.some((size, axis) => first.names[size] % chosen.spans[axis] > 0);
  const mindsEdges =
    analysis.hasFixedSizes ||
    (first.trace.reach.size > 0 &&
      analysis.scalars.some(({ role }) => role === 'size') &&
      buffers.every((buffer) => shapes.holds(buffer, shapes.ofBuffer(buffer), ragged)));
  return needsRounding && mindsEdges
    ? { layout, shapes, names: namesOf(side, true) }
    : { layout: chosen, shapes, names: namesOf(side) };
}
