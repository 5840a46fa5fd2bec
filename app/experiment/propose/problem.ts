// Chooses how large the problem is: enough work to be timed, and not so much that it takes minutes or does not fit.
import { product, roundUp } from '../../arrays/elements.ts';
import { sum } from '../../model/lists.ts';
import type { TypedParameter } from '../../plan/workload.ts';
import { hasGroups } from './layout.ts';
import type { Settled } from './settle.ts';
import { Shapes, type Trial } from './shapes.ts';
import { commonSpan, sweptTrials } from './sweeps.ts';
import { TRIAL_GROUPS, type Layout, type Names, type KernelAnalysis } from './kernel-analysis.ts';

/** By the number of sizes. With equal sides, a size parameter is right whichever extent it means. */
const SIDES = [2 ** 20, 512, 64];
/** The height of a picture that need not be square, as a part of its width. */
const OBLONG = 3 / 4;
/** How many times longer a side is made, at most, to suit every value of a sweep. */
const MAX_GROWTH = 4;
const MAX_BYTES = 2 ** 28;
/** No side is cut below this to keep within those bytes. */
const LEAST_SIDE = 32;
/** Where each work-item takes all of an array, and where it takes a row of a matrix. */
const ALL_PAIRS_SIDE = 4096;
const MATRIX_SIDE = 512;
/** With these, an array of float4 still fits the constant memory that every device has. */
const CONSTANT_SIDES = [1024, 32, 16];
const CONSTANT_BYTES = 2 ** 16;
const LOCAL_BYTES = 2 ** 15;
/** A kernel that takes more in a small trial is not followed through a full one. */
const SLOW_STEPS = 200_000;

export interface Problem {
  layout: Layout;
  shapes: Shapes;
  names: Names;
}

/** A square hides a wrong row stride. It is needed where one parameter may mean both extents, or indices are unknown. */
function mayBeOblong({ sizes, scalars, parameters, hasFixedSizes }: KernelAnalysis, shapes: Shapes): boolean {
  const axes = new Set(scalars.flatMap(({ role, axis, width }) => (role !== 'size' ? [] : width > 1 ? [0, 1] : axis)));
  const isFollowed = (parameter: TypedParameter): boolean => {
    const { isIndirect, isAtomic } = shapes.useOf(parameter);
    return parameter.kind !== 'image' && (parameter.kind !== 'global' || !isIndirect || Boolean(isAtomic));
  };
  return sizes.length === 2 && !hasFixedSizes && axes.has(0) === axes.has(1) && parameters.every(isFollowed);
}

/**
 * A launch that overshoots a given size lets a guard such as `i <= n` through. A buffer that grew to suit would hide the
 * slip, so it keeps the shape that it has under Weir's `own` launch.
 */
function keepToGivenSizes(analysis: KernelAnalysis, shapes: Shapes, own: Layout, given: Layout, names: Names): void {
  const trials = [analysis.smallNames(own), analysis.smallNames(own, TRIAL_GROUPS[1], true), names];
  const plain = new Shapes(
    analysis,
    own,
    trials.map((names) => ({ names, trace: analysis.trace(own, names) })),
    () => [],
  );
  const wider = { ...given, global: given.global.map((items) => `2 * (${items})`) };
  const larger = analysis.namesFor(
    analysis.sizes.map((size) => names[size] + 1),
    given.group,
  );
  const traces = [given, wider].map((layout) => analysis.trace(layout, names));
  for (const buffer of analysis.parameters.filter(({ kind }) => kind === 'global')) {
    const shape = plain.ofBuffer(buffer);
    const holdsAt = (names: Names): boolean =>
      shapes.holds(
        buffer,
        shape,
        traces.map((trace) => ({ names, trace })),
      );
    if (!shapes.useOf(buffer).isIndirect && !holdsAt(names) && holdsAt(larger)) shapes.bounded.set(buffer, shape);
  }
}

export function chooseProblem(analysis: KernelAnalysis, { layout: chosen, extents, computed, own }: Settled): Problem {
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
  let isOblong = false;
  const spans = chosen.spans.map((span, axis) => {
    const common = commonSpan(analysis, chosen, axis, span);
    return common <= SIDES[sizes.length - 1] * MAX_GROWTH ? common : span;
  });
  const namesOf = (side: number, isExact = isRounded): Names =>
    analysis.namesFor(
      sizes.map((_, axis) => {
        const extent = isOblong && axis === 1 ? side * OBLONG : side;
        const span = analysis.isSquare ? Math.max(...spans) : (spans[axis] ?? spans[0]);
        return extents[axis] ?? (isExact ? extent : roundUp(extent, span));
      }),
      chosen.group,
      false,
      analysis.given.numbers,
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
  const bytesOf = (shapes: Shapes): ((side: number) => number) => {
    const sized = buffers.map((buffer) => ({ bytes: buffer.bytes ?? 16, shape: shapes.ofBuffer(buffer) }));
    return (side) =>
      sum(
        sized,
        ({ bytes, shape }) => bytes * product(shape.map((extent) => analysis.numberOf(extent, namesOf(side)))),
      );
  };
  const roughBytes = bytesOf(rough);
  while (sizes.length === 1 && side > MATRIX_SIDE && roughBytes(side) > MAX_BYTES) side /= 2;
  const isSlow = sizes.length === 1 && (second.trace.isCut || second.trace.steps > SLOW_STEPS);
  const shapesOf = (more: Trial[] = []): Shapes =>
    new Shapes(analysis, chosen, [first, second, ...more, trialOf(namesOf(side))], varied);
  isOblong =
    computed.size === 0 &&
    extents.every((extent) => extent === undefined) &&
    first.trace.reach.size > 0 &&
    mayBeOblong(analysis, rough);
  let shapes = isSlow && analysis.pinned.size === 0 ? rough : shapesOf();
  // An array with more dimensions than the launch shows its size only in a full trial.
  const mayShrink = sizes.length > 1 && !analysis.hasFixedSizes && extents.every((extent) => extent === undefined);
  while (mayShrink && side > LEAST_SIDE && bytesOf(shapes)(side) > MAX_BYTES) {
    side /= 2;
    shapes = shapesOf();
  }
  const isSlack = (buffer: TypedParameter): boolean =>
    buffer.kind === 'global' && Boolean(shapes.useOf(buffer).end) && !shapes.isTight(buffer, shapes.ofBuffer(buffer));
  if (isOblong && buffers.some(isSlack)) {
    isOblong = false;
    shapes = shapesOf();
  }
  const arrays = parameters.filter(({ kind }) => /^(global|constant|local)$/.test(kind));
  const shapeOf = (array: TypedParameter): string[] =>
    array.kind === 'local' ? [shapes.ofLocal(array)] : shapes.ofBuffer(array);
  const swept = isSlow ? [] : sweptTrials(analysis, chosen, spans);
  if (swept.length > 0 && !arrays.every((array) => shapes.holds(array, shapeOf(array), swept)))
    shapes = shapesOf(swept);
  if (own) keepToGivenSizes(analysis, shapes, own, chosen, namesOf(side));
  if (isRounded || chosen.global === analysis.given.global || !hasGroups(analysis) || sizes.length > analysis.rank)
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
