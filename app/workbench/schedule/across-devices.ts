// A reference kernel runs on the device that it checks, so only another device shows a fault of the device itself.
import { median } from '../../analysis/statistics/statistics.ts';
import type { OutputSample } from '../../engine/protocol.ts';
import { isTimed } from '../../model/results/result.ts';
import { devicesName, shortList } from '../../model/wording.ts';
import { paramsKey } from '../../model/workloads/axes.ts';
import type { Measurement } from './measurement.ts';

/** Rounding alone flips some values, as at a tie or on the edge of a fractal. */
const CLEAR_SHARE = 0.1;
/** Fewer say nothing of a sparse output. */
const LEAST_COUNT = 8;
const MOST_NAMED = 3;

export function differClearly(a: OutputSample, b: OutputSample): boolean {
  const [rtol, atol] = [Math.max(a.rtol, b.rtol), Math.max(a.atol, b.atol)];
  const areApart = (x: number | null, y: number | null, typical = 0): boolean =>
    x === null || y === null ? x !== y : Math.abs(x - y) > atol + rtol * Math.max(Math.abs(x), Math.abs(y), typical);
  if (a.meanSize !== undefined && b.meanSize !== undefined && !areApart(a.meanSize, b.meanSize)) return false;

  const pairs = a.values.map((x, at) => [x, b.values[at]]).filter(([x, y]) => x || x !== y);
  const sizes = pairs.flatMap(([x, y]) => (x && y ? Math.min(Math.abs(x), Math.abs(y)) : []));
  const typical = sizes.length > 0 ? median(sizes) : 0;
  const { length } = pairs.filter(([x, y]) => areApart(x, y, typical));
  return length > CLEAR_SHARE * pairs.length && length >= Math.min(LEAST_COUNT, CLEAR_SHARE * a.values.length);
}

function differingOutputs({ outputSamples: own }: Measurement, { outputSamples: other }: Measurement): string[] {
  if (!own || own.problem !== other?.problem) return [];
  return own.outputs.flatMap((sample) => {
    const partner = other.outputs.find(({ name }) => name === sample.name);
    return partner && differClearly(sample, partner) ? sample.name : [];
  });
}

/** The measurements of each case of an experiment that runs on several devices. */
export function casesOnSeveralDevices(all: Measurement[]): Measurement[][] {
  const experiments = all.filter(({ planned }) => planned.workload.snapshot);
  const cases = Map.groupBy(experiments, ({ result }) => result.workload + paramsKey(result.params));
  return [...cases.values()].filter(({ length }) => length > 1);
}

/** Warns those of one case's measurements whose outputs clearly differ from another's, and gives them. */
export function warnOfDisagreement(onDevices: Measurement[]): Measurement[] {
  const deviceOf = ({ planned }: Measurement) => planned.target.device;
  const steady = onDevices.filter(({ result, isVarying }) => isTimed(result) && !isVarying);
  return steady.filter((own) => {
    const others = steady.filter((other) => differingOutputs(own, other).length > 0);
    if (others.length === 0) return false;
    const names = [...new Set(others.flatMap((other) => differingOutputs(own, other)))];
    const devices = devicesName(others.map(deviceOf), onDevices.map(deviceOf));
    own.warn(
      `The values of ${shortList(names, MOST_NAMED)} clearly differ from those on ${devices}, so a device may be wrong. A reference kernel runs on the same device and cannot tell: check with expect or a script.`,
    );
    return true;
  });
}
