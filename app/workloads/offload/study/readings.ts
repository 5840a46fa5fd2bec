import { judgeCases, type TimedCase } from '../../../analysis/compare/matching.ts';
import { judgePair } from '../../../analysis/compare/pairs.ts';
import type { Warned } from '../../../analysis/findings/warnings.ts';
import type { Judgement } from '../../../model/results/comparison.ts';
import type { Result } from '../../../model/results/result.ts';
import { STAGE_TIMES, STAGES, ZERO_COPY, ZERO_COPY_NOTE, type Method } from '../stages.ts';

/** The methods that take the data to the device and back. */
export const ROUND_TRIPS: Method[] = ['pageable', 'pinned', 'mapped', 'overlapped'];

/** One size's fastest case of each method. */
export type Size = { n: number } & Partial<Record<Method, TimedCase>>;

export const secondsOf = ({ result }: TimedCase): number => result.seconds.median;

export function sizesOf(cases: TimedCase[]): Size[] {
  const slowestFirst = cases.toSorted((a, b) => secondsOf(b) - secondsOf(a));
  return [...Map.groupBy(slowestFirst, ({ result }) => Number(result.params.n))]
    .map(([n, own]): Size => ({ n, ...Object.fromEntries(own.map((each) => [each.result.params.method, each])) }))
    .sort((a, b) => a.n - b.n);
}

interface AgainstHost extends Judgement, Warned {
  n: number;
  winner: TimedCase;
}

/** At each size, the fastest of these methods against the host. */
export function againstHost(sizes: Size[], methods: Method[]): AgainstHost[] {
  return sizes.flatMap((size) => {
    const rivals = methods.flatMap((method) => size[method] ?? []).sort((a, b) => secondsOf(a) - secondsOf(b));
    if (!size.host || rivals.length === 0) return [];
    return { n: size.n, winner: rivals[0], ...judgePair(size.host, rivals[0], rivals.length + 1) };
  });
}

/** The smallest size from which the device measurably wins at every larger one too. */
export function breakEvenOf(contrasts: AgainstHost[]): AgainstHost | undefined {
  return contrasts.at(contrasts.findLastIndex(({ verdict }) => verdict !== 'faster') + 1);
}

/**
 * How many kernels must run between one upload and one download before that beats as many host loops.
 * Each kernel after the first costs what a resident one does.
 */
export function kernelsToWin({ host, resident }: Size, trip: TimedCase): number | 'never' | 'unclear' | undefined {
  if (!host || !resident) return undefined;
  const { verdict } = judgeCases(host, resident, null);
  if (verdict !== 'faster') return verdict === 'inconclusive' ? 'unclear' : 'never';
  const [loop, kernel] = [secondsOf(host), secondsOf(resident)];
  // One kernel is enough only where the round trip itself measurably wins.
  const least = judgeCases(host, trip, null, ROUND_TRIPS.length + 1).verdict === 'faster' ? 1 : 2;
  return Math.max(least, Math.floor((secondsOf(trip) - kernel) / (loop - kernel)) + 1);
}

/** Percent of the time for each stage, then for the rest. Stages that overlap share the whole in proportion. */
export function sharesOf(trip: TimedCase): number[] | null {
  const stages = STAGES.map((stage) => trip.result.metrics[STAGE_TIMES[stage].id] / 1e6);
  const busy = stages.reduce((sum, seconds) => sum + seconds);
  if (Number.isNaN(busy)) return null;
  const whole = Math.max(busy, secondsOf(trip));
  return [...stages, whole - busy].map((seconds) => (100 * seconds) / whole);
}

/** The map moved nothing. Results stored by 0.1.0 have only the note. */
export const isZeroCopy = ({ traits, notes }: Result): boolean =>
  traits?.includes(ZERO_COPY) ?? notes.includes(ZERO_COPY_NOTE);
