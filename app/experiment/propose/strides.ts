// Trials that show whether a parameter is the stride of a row, or counts the layers of an array.
import type { TypedParameter } from '../../plan/workload.ts';
import type { Trace } from './reach.ts';
import type { Launch, Tracer } from './trace.ts';

/** Any number that no index is likely to be clamped to. */
const TRIED = 4096;

/**
 * A row's stride moves an index by the work-item's row. For a parameter that does, gives how many of its units a
 * column takes: 3 for the bytes of an RGB picture. `launch` has a work-item for each point of `w` x `h`.
 */
export function strideOf(name: string, tracer: Tracer, launch: Launch, [w, h]: number[]): number | undefined {
  const reachOf = (value: number, right: number, down: number): Trace['reach'] => {
    const [x, y] = [w / 2 + right, h / 2 + down];
    const values = new Map(launch.values).set(name, value);
    return tracer.trace({ ...launch, values }, [launch.global.length > 1 ? [x, y] : [y * w + x]]).reach;
  };
  const [here, beside, below] = [reachOf(TRIED, 0, 0), reachOf(TRIED, 1, 0), reachOf(TRIED, 0, 1)];
  const [longer, belowLonger] = [reachOf(2 * TRIED, 0, 0), reachOf(2 * TRIED, 0, 1)];
  for (const [array, { end }] of here) {
    const endIn = (reach: Trace['reach']): number => reach.get(array)?.end ?? NaN;
    const row = endIn(below) - end;
    const stride = (endIn(beside) - end) / (row / TRIED);
    if (endIn(belowLonger) - endIn(longer) === 2 * row && Number.isInteger(stride) && stride >= 1) return stride;
  }
}

/** Whether an array grows by all of `w` x `h` for each step of a parameter. The `doubtful` ones are kept small meanwhile. */
export function countsLayers(
  name: string,
  doubtful: string[],
  tracer: Tracer,
  arrays: TypedParameter[],
  launch: Launch,
  [w, h]: number[],
): boolean {
  const [fewer, more] = [3, 4].map((count) => {
    const values = new Map(launch.values);
    for (const each of doubtful) values.set(each, each === name ? count : 2);
    return tracer.trace({ ...launch, values }, [launch.global.map((size) => size / 2)]).reach;
  });
  return arrays.some(
    ({ name, bytes }) => Number(more.get(name)?.end) - Number(fewer.get(name)?.end) >= w * h * (bytes ?? 4),
  );
}
