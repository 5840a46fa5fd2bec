// Chooses the launches of a case that are recorded. A host loop may make thousands.
import { product } from '../arrays/elements.ts';
import { hash32 } from '../arrays/random.ts';
import { sum } from '../model/lists.ts';
import { clamp } from '../model/numbers.ts';
import { range } from '../plan/code.ts';
import type { Step } from '../plan/workload.ts';

const RECORDED = { inAll: 16, ofOneSize: 8 };

const itemsOf = ({ global }: Step): number => product(global);

/** By their places in the order of launching, each with the launches that it stands for. */
export function chooseLaunches(launched: Step[]): Map<number, number> {
  const alike = Map.groupBy(
    launched.keys(),
    (at) => `${launched[at].kernel} ${Math.round(Math.log2(itemsOf(launched[at])))}`,
  );
  const quota = clamp(Math.floor(RECORDED.inAll / alike.size), 1, RECORDED.ofOneSize);
  return new Map(
    [...alike.values()].flatMap((places) => {
      const count = Math.min(quota, places.length);
      return range(count).map((at): [number, number] => {
        const stretch = places.slice(
          Math.floor((at * places.length) / count),
          Math.floor(((at + 1) * places.length) / count),
        );
        // Not at a fixed place in each, which could fall in step with the loop.
        const chosen = stretch[(hash32(at, places.length) >>> 0) % stretch.length];
        return [chosen, sum(stretch, (each) => itemsOf(launched[each])) / itemsOf(launched[chosen])];
      });
    }),
  );
}
