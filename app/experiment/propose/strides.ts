// Finds the parameters that give a row's length, in whatever unit: numbers, pixels or bytes.
import type { KernelAnalysis } from './kernel-analysis.ts';
import type { Launch } from './trace.ts';

const STRIDE_NAME = /stride|pitch/i;
const MAX_STRIDES = 8;
/** Any number that no index is likely to be clamped to. */
const TRIED = 4096;

/** A stride moves an index by the work-item's row. What a column moves it by then gives its unit. */
export function findStrides({ scalars, tracer }: KernelAnalysis, launch: Launch, [w, h]: number[]): void {
  const [x, y] = [w / 2, h / 2];
  const named = scalars.filter(({ name, role, width }) => width === 1 && (role === 'other' || STRIDE_NAME.test(name)));
  for (const scalar of named.slice(0, MAX_STRIDES)) {
    if (tracer.isOverBudget) return;
    const reachOf = (value: number, [column, row]: number[]): ReturnType<typeof tracer.trace>['reach'] =>
      tracer.trace({ ...launch, values: new Map(launch.values).set(scalar.name, value) }, [
        launch.global.length > 1 ? [column, row] : [row * w + column],
      ]).reach;
    const [here, right] = [reachOf(TRIED, [x, y]), reachOf(TRIED, [x + 1, y])];
    const [below, belowLonger] = [reachOf(TRIED, [x, y + 1]), reachOf(2 * TRIED, [x, y + 1])];
    const longer = reachOf(2 * TRIED, [x, y]);
    for (const [array, { end }] of here) {
      const endIn = (reach: typeof here): number => reach.get(array)?.end ?? NaN;
      const row = endIn(below) - end;
      const stride = (endIn(right) - end) / (row / TRIED);
      if (endIn(belowLonger) - endIn(longer) === 2 * row && Number.isInteger(stride) && stride >= 1)
        Object.assign(scalar, { role: 'size', axis: 0, stride });
    }
  }
}
