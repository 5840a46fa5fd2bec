import { deviceLabel } from '../../model/devices/device.ts';
import { formatAxisValue } from '../../model/format.ts';
import { distinctBy } from '../../model/lists.ts';
import type { Result } from '../../model/results/result.ts';
import type { Axis, AxisValue, WorkloadInfo } from '../../model/workloads/workload.ts';

export const DEVICE_DIMENSION = 'device';

/** An axis or the device: a way in which a chart can tell results apart. */
export interface Dimension {
  id: string;
  label: string;
  /** Null for the device. */
  axis: Axis | null;
  /** Those that occur, in display order. */
  values: AxisValue[];
  valueOf(result: Result): AxisValue | undefined;
  /** `inContext` is for a label that joins several dimensions, where a bare `4` would say nothing. */
  nameOf(value: AxisValue, inContext: boolean): string;
}

/** Results that agree on some dimensions. */
export interface Slice {
  label: string;
  results: Result[];
}

const SAYS_NOTHING_ALONE = /^(\d.*|on|off|yes|no|true|false|none|auto|default)$/i;
const naturalOrder = new Intl.Collator('en', { numeric: true });

/** Numbers ascend; words come first, in the order of the axis's choices. */
export function sortAxisValues(axis: Axis, values: Iterable<AxisValue>): AxisValue[] {
  const rank = (value: AxisValue): number => {
    const isListedWord = axis.choices.includes(value) && !/^-?\d/.test(String(value));
    return isListedWord ? axis.choices.indexOf(value) : axis.choices.length;
  };
  return [...new Set(values)].sort((a, b) =>
    typeof a === 'number' && typeof b === 'number'
      ? a - b
      : rank(a) - rank(b) || naturalOrder.compare(String(a), String(b)),
  );
}

/** For where a whole path has no room. */
export function fileNameOf(path: string): string {
  return path.replace(/^.*[/\\]/, '');
}

/** The shortest end of a path that no other of the paths shares. */
function tellingEnd(path: string, paths: readonly AxisValue[]): string {
  const endOf = (whole: AxisValue, depth: number): string => String(whole).split(/[/\\]/).slice(-depth).join('/');
  const depths = path.split(/[/\\]/).map((_, at) => at + 1);
  const depth = depths.find((each) =>
    paths.every((other) => other === path || endOf(other, each) !== endOf(path, each)),
  );
  return depth ? endOf(path, depth) : path;
}

function axisDimension(axis: Axis, results: readonly Result[]): Dimension {
  const values = sortAxisValues(axis, new Set(results.flatMap(({ params }) => params[axis.id] ?? [])));
  return {
    id: axis.id,
    label: axis.unit ? `${axis.label} (${axis.unit})` : axis.label,
    axis,
    values,
    valueOf: ({ params }) => params[axis.id],
    nameOf(value, inContext) {
      const name = axis.kind === 'file' ? tellingEnd(String(value), values) : formatAxisValue(value);
      return inContext && (typeof value === 'number' || SAYS_NOTHING_ALONE.test(name)) ? `${axis.id} ${name}` : name;
    },
  };
}

function deviceDimension(results: readonly Result[]): Dimension {
  const devices = distinctBy(
    results.map(({ device }) => device),
    ({ id }) => id,
  );
  const names = new Map<AxisValue, string>(devices.map((device) => [device.id, deviceLabel(device, devices)]));
  return {
    id: DEVICE_DIMENSION,
    label: 'Device',
    axis: null,
    values: [...names.keys()],
    valueOf: ({ device }) => device.id,
    nameOf: (value) => names.get(value) ?? String(value),
  };
}

/** Every axis of the workload, then the device. */
export function dimensionsOf(workload: WorkloadInfo, results: readonly Result[]): Dimension[] {
  return [...workload.axes.map((axis) => axisDimension(axis, results)), deviceDimension(results)];
}

export function varies({ values }: Dimension): boolean {
  return values.length > 1;
}

export function fitsLogAxis({ values }: Dimension): boolean {
  return values.every((value) => typeof value === 'number' && value > 0);
}

/** One slice for each combination that occurs, sorted by the first dimension, then the second and so on. */
export function sliceBy(dimensions: readonly Dimension[], results: readonly Result[]): Slice[] {
  const ranks = dimensions.map(({ values }) => new Map(values.map((value, rank) => [value, rank])));
  // A dimension that does not apply sorts last.
  const placeOf = (result: Result): number[] =>
    dimensions.map((dimension, at) => ranks[at].get(dimension.valueOf(result) as AxisValue) ?? ranks[at].size);
  const labelOf = (result: Result): string => {
    const names = dimensions.flatMap((dimension) => {
      const value = dimension.valueOf(result);
      return value === undefined ? [] : dimension.nameOf(value, dimensions.length > 1);
    });
    return names.length > 0 ? names.join(' · ') : dimensions.map(({ id }) => `no ${id}`).join(' · ');
  };
  return [...Map.groupBy(results, (result) => placeOf(result).join()).values()]
    .map((members) => ({ place: placeOf(members[0]), members }))
    .sort((a, b) => a.place.map((rank, at) => rank - b.place[at]).find((gap) => gap !== 0) ?? 0)
    .map(({ members }) => ({ label: labelOf(members[0]), results: members }));
}

/**
 * A case that lacks an axis counts for every value of it, so its slice is merged into each slice that has a value
 * for that axis, after that slice's own results.
 */
export function spreadOverAbsent(dimensions: readonly Dimension[], slices: readonly Slice[]): Slice[] {
  const places = slices.map(({ results: [first] }) => dimensions.map((dimension) => dimension.valueOf(first)));
  const partial = [...places.keys()].filter((at) => places[at].includes(undefined));
  const covers = (wide: number, narrow: number): boolean =>
    wide !== narrow && places[wide].every((value, at) => value === undefined || value === places[narrow][at]);
  const covering = slices.map((_, at) => partial.filter((wide) => covers(wide, at)));
  const absorbed = new Set(covering.flat());
  return slices.flatMap(({ label, results }, at) =>
    absorbed.has(at) ? [] : { label, results: [...results, ...covering[at].flatMap((wide) => slices[wide].results)] },
  );
}
