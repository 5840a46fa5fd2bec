// Gives each array the simplest size that holds all that the kernel touches of it, in trials of several sizes.
import { product } from '../../arrays/elements.ts';
import { isReal } from '../../arrays/numbers.ts';
import { sum } from '../../model/lists.ts';
import type { TypedParameter } from '../../plan/workload.ts';
import { isShared } from './items.ts';
import { hasGroups } from './layout.ts';
import type { Layout, Names, KernelAnalysis } from './kernel-analysis.ts';
import type { Reach, Trace } from './reach.ts';
import { MAX_NAMES, ShapeTerms } from './shape-terms.ts';

export interface Trial {
  names: Names;
  trace: Trace;
}

/** Random whole numbers are less than this, so an array that they index needs no more. */
const RANDOM_RANGE = 256;

/** How many times larger an array is made, at most, for the indices that data adds to. */
const MAX_ROOM = 16;

const PLAIN_HALOS = ['2', '4', '6', '8'];

const grouped = (text: string): string => (/ [-+] /.test(text) ? `(${text})` : text);

export class Shapes {
  private readonly analysis: KernelAnalysis;
  private readonly layout: Layout;
  private readonly trials: Trial[];
  private readonly terms: ShapeTerms;
  private readonly group: string[];
  private readonly varied: () => Trial[];
  private worst: Trial | undefined;
  /** By parameter: the shapes that a given size decides, though the kernel goes beyond them. */
  readonly bounded = new Map<TypedParameter, string[]>();

  /** The last trial is the largest. Each of `varied` has another number for one macro. */
  constructor(analysis: KernelAnalysis, layout: Layout, trials: Trial[], varied: () => Trial[]) {
    this.varied = varied;
    this.terms = new ShapeTerms(analysis);
    [this.analysis, this.layout, this.group] = [analysis, layout, analysis.groupNames(layout)];
    const whole = trials.filter(({ trace }) => !trace.isCut);
    this.trials = whole.length > 0 ? whole : trials;
  }

  /** In all trials together. */
  useOf({ name }: TypedParameter): Partial<Reach> {
    const uses = this.trials.flatMap(({ trace }) => Object.entries(trace.reach.get(name) ?? {}));
    return Object.fromEntries(uses.filter(([, value]) => value));
  }

  /** Slowest first, in elements. */
  ofBuffer(parameter: TypedParameter): string[] {
    const shape = this.bounded.get(parameter) ?? this.ofKnownIndices(parameter);
    if (!this.useOf(parameter).isIndirect || parameter.kind !== 'global') return shape;
    const worst = [this.withLargestData()];
    const times = Math.ceil(this.needs(parameter, worst)[0] / this.counts(shape, worst)[0]);
    return times > 1 && times <= MAX_ROOM ? shape.with(0, `${times} * ${grouped(shape[0])}`) : shape;
  }

  /** The largest trial again, where each array of whole numbers holds the largest that a random fill gives. */
  private withLargestData(): Trial {
    const { analysis, layout } = this;
    const { names } = this.trials[this.trials.length - 1];
    const wholes = analysis.parameters.filter(({ type }) => type?.width === 1 && !isReal(type.element));
    const contents = new Map(wholes.map(({ name }) => [name, RANDOM_RANGE - 1]));
    return (this.worst ??= { names, trace: analysis.trace(layout, names, contents) });
  }

  private ofKnownIndices(parameter: TypedParameter): string[] {
    const { analysis, layout } = this;
    const { width } = analysis.unitOf(parameter, layout);
    const inVectors = (shape: string[]): string[] =>
      width > 1 ? shape.with(-1, `${grouped(shape.at(-1)!)} // ${width}`) : shape;
    const { isIndirect, isWritten, isAtomic } = this.useOf(parameter);
    const isTransposed = isWritten && /transpos/i.test(analysis.kernel.name);
    const usual = isTransposed ? analysis.sizes : analysis.sizes.toReversed();
    const bins = this.terms.named('bins').map((name) => [name]);
    if (isIndirect && (parameter.kind === 'constant' || (isAtomic && bins.length > 0)))
      return this.least(parameter, [...bins, [String(RANDOM_RANGE)]], RANDOM_RANGE) ?? this.counted(parameter);

    const { sizes } = analysis;
    const perGroup = layout.global.map((global, axis) =>
      `${global} // ${this.group[axis]}`.replace(/ \* (\w+) \/\/ \1$/, ''),
    );
    const pinned = [...analysis.pinned.keys()]
      .filter(
        (name) =>
          name in analysis.given.numbers && !sizes.includes(name) && this.trials.every(({ names }) => names[name] >= 1),
      )
      .slice(0, MAX_NAMES);
    const halos = this.terms.halos().length > 0 ? this.terms.halos() : [...PLAIN_HALOS, ...this.terms.otherHalos()];
    const large = [
      inVectors(usual),
      ...sizes.map((size) => inVectors([size, size])),
      ...sizes.map((size) => [`${size} + 1`, `${size} + 1`]),
      ...halos.map((halo) => inVectors(usual.map((size) => `${size} + ${halo}`))),
      ...[...this.terms.named('channels'), '2', '3', '4', '8', '16'].map((count) => inVectors([...usual, count])),
      ...this.analysis.knobs.slice(0, MAX_NAMES).map(({ name }) => inVectors([name, ...usual])),
      inVectors(usual.map((size) => `2 * ${size}`)),
      ...this.terms.macros().map((count) => [...usual, count]),
      ...pinned.flatMap((name) => [
        ...[...sizes, ...pinned].map((other) => inVectors([other, name])),
        ...sizes.map((size) => inVectors([name, size])),
        [...usual, name],
      ]),
    ];
    const small = [
      ...this.terms.windows(),
      ...[...sizes, ...pinned].map((size) => inVectors([size])),
      layout.global.toReversed(),
      ...(hasGroups(analysis) ? [perGroup.toReversed()] : []),
      ...bins,
    ];
    const needs = this.needs(parameter);
    const isFixed = !isIndirect && needs[0] > 0 && needs.every((need) => need === needs[0]);
    // Where each work-item goes to an end of its own, one that was not followed may go further.
    const isSettled = this.trials.some(({ trace }) => {
      const reach = trace.reach.get(parameter.name);
      return reach && isShared(reach);
    });
    const mayBeSmall =
      !isFixed || isSettled || parameter.kind === 'constant' || layout.global === analysis.given.global;
    const exact = !isIndirect && mayBeSmall && this.exact(parameter, [...large, ...small]);
    if (exact) return exact;
    // The kernel could not be followed, perhaps for a slip in it.
    const [side] = this.terms.sides();
    if (parameter.kind === 'constant' && side && needs.every((need) => need === 0)) return sizes.map(() => side);
    const { names } = this.trials[this.trials.length - 1];
    if (isFixed && parameter.kind === 'constant') return this.counted(parameter, isSettled ? 1 : RANDOM_RANGE);
    if (isFixed && isSettled && needs[0] < analysis.points(names) / 64) return this.counted(parameter);
    if (parameter.kind === 'constant' && needs[0] > 0)
      return this.least(parameter, [...small, ...large]) ?? this.counted(parameter);
    if (this.holds(parameter, large[0])) return large[0];
    // Rows as long as the height are a slip, which shows only if the array stays as the other versions have it.
    const isOblong = sizes.length === 2 && names[sizes[0]] > names[sizes[1]];
    if (isOblong && this.isTight(parameter, large[0])) return large[0];
    const inLargest = large.find((shape) => this.holds(parameter, shape, this.trials.slice(-1)));
    const each = Math.max(...this.counts(usual).map((points, at) => Math.ceil(needs[at] / points)));
    const isSteady = needs.at(-1)! > (each - 1) * analysis.points(names);
    const several = isSteady ? [[...usual, String(each)]] : [];
    return this.least(parameter, [...large, ...several]) ?? inLargest ?? several.at(0) ?? this.counted(parameter);
  }

  /** The number of elements. */
  ofLocal(parameter: TypedParameter): string {
    const { group } = this;
    const halos = [...this.terms.halos(), ...PLAIN_HALOS, ...this.terms.otherHalos()];
    const tiles = [
      group,
      ...halos.map((halo) => group.map((size) => `${size} + ${halo}`)),
      ...[...halos, '1'].flatMap((halo) => group.map((size, axis) => group.with(axis, `${size} + ${halo}`))),
      ...['2', '3', '4', '8', '16', ...this.terms.macros()].map((count) => [count, ...group]),
      ...this.terms.macros().flatMap((size) => [
        [size, size],
        [size, `${size} + 1`],
      ]),
      ...this.analysis.sizes.map((size) => [size]),
    ];
    const small = [...this.terms.windows(), ...this.terms.named('bins').map((name) => [name])];
    const { isIndirect } = this.useOf(parameter);
    const isUntouched = this.needs(parameter).every((need) => need === 0);
    const shape = isIndirect
      ? this.least(parameter, [...small, [String(RANDOM_RANGE)], ...tiles], RANDOM_RANGE)
      : isUntouched
        ? tiles[Math.min(1, this.terms.halos().length)]
        : (this.exact(parameter, [...tiles, ...small]) ??
          this.least(parameter, tiles, Math.min(...this.counts(group))));
    return (shape ?? this.counted(parameter)).map(grouped).join(' * ');
  }

  holds(parameter: TypedParameter, shape: string[], trials = this.trials): boolean {
    const needs = this.needs(parameter, trials);
    return this.counts(shape, trials).every((count, at) => count >= needs[at]);
  }

  /** Whether the largest trial stays inside the shape, and goes through more than half of it. */
  isTight(parameter: TypedParameter, shape: string[]): boolean {
    const [[need], [count]] = [this.needs(parameter, this.trials.slice(-1)), this.counts(shape, this.trials.slice(-1))];
    return need <= count && need > count / 2;
  }

  /** In elements, for each trial. */
  private needs(parameter: TypedParameter, trials = this.trials): number[] {
    const { bytes, width } = this.analysis.unitOf(parameter, this.layout);
    return trials.map(({ trace }) => Math.ceil((trace.reach.get(parameter.name)?.end ?? 0) / bytes / width));
  }

  private counts(shape: string[], trials = this.trials): number[] {
    return trials.map(({ names }) => product(shape.map((extent) => this.analysis.numberOf(extent, names))));
  }

  /** Of the shapes that hold just what is touched, the first that best follows a change of the macros. */
  private exact(parameter: TypedParameter, shapes: string[][]): string[] | undefined {
    const needs = this.needs(parameter).join();
    const isExact = (shape: string[]): boolean => this.counts(shape).join() === needs;
    const found = shapes.filter(isExact);
    if (found.length === 0) return undefined;
    // One number for each point is the problem itself, which no macro changes.
    if (found[0] === shapes[0] && parameter.kind !== 'local') return found[0];
    // Of [M, K] and [K, M], the first work-item ends at the end of a row, or just after its start.
    const endsAtRow = (shape: string[]): boolean =>
      this.counts(shape.slice(-1)).every((row, at) => {
        const { ends = [] } = this.trials[at].trace.reach.get(parameter.name) ?? {};
        return (Math.min(...ends.filter(Boolean)) / (parameter.bytes ?? 1)) % row <= 1;
      });
    if (this.analysis.pinned.size > 0) found.sort((a, b) => Number(endsAtRow(b)) - Number(endsAtRow(a)));
    const all = [...found, ...[this.counted(parameter)].filter(isExact)];
    if (all.length === 1) return all[0];
    const varied = this.needs(parameter, this.varied());
    const hits = all.map(
      (shape) => this.counts(shape, this.varied()).filter((count, at) => count === varied[at]).length,
    );
    return all[hits.indexOf(Math.max(...hits))];
  }

  private least(parameter: TypedParameter, shapes: string[][], atLeast = 1): string[] | undefined {
    const total = (shape: string[]): number => sum(this.counts(shape), Math.log);
    return shapes
      .filter((shape) => this.holds(parameter, shape) && this.counts(shape).every((count) => count >= atLeast))
      .sort((a, b) => total(a) - total(b))
      .at(0);
  }

  /** As plain numbers. A picture's filter is square. */
  private counted(parameter: TypedParameter, atLeast = 1): string[] {
    const count = Math.max(atLeast, ...this.needs(parameter));
    const side = Math.sqrt(count);
    return (this.analysis.sizes.length === 2 && side % 2 === 1 && side > 1 ? [side, side] : [count]).map(String);
  }
}
