import {
  withinCache,
  type Ceiling,
  type DeviceCeilings,
  type Precision,
  type Roof,
} from '../../model/devices/ceilings.ts';
import type { Result } from '../../model/results/result.ts';
import type { Run } from '../../model/results/run.ts';
import { ceilingTestOf } from './ceilings.ts';

/** A result against one ceiling. */
export interface Share extends Ceiling {
  roof: Roof;
  /** The result's rate over the ceiling's. */
  share: number;
}

/** Where a result stands under its device's roofline. Its own fields are those of the ceiling that binds it. */
export interface Place extends Share {
  /** The ceiling that it is further from, where it has both bytes and flops. */
  other: Share | null;
  /** Operations for each byte. */
  intensity: number | null;
  precision: Precision | null;
  precisionFrom: 'parameters' | 'arrays' | 'assumed' | null;
}

/** Widest first: where parameters name several types, the widest is the slowest. */
const TYPE_NAMES: [Precision, RegExp][] = [
  ['fp64', /^(double(2|3|4|8|16)?|fp64|float64)$/],
  ['fp32', /^(float(2|3|4|8|16)?|fp32|float32)$/],
  ['fp16', /^(half(2|3|4|8|16)?|fp16)$/],
];

function precisionOf(
  result: Result,
  ceilings: DeviceCeilings,
): Pick<Place, 'precisionFrom'> & { precision: Precision } {
  const values = Object.values(result.params).map(String);
  const named = TYPE_NAMES.find(([, pattern]) => values.some((value) => pattern.test(value)))?.[0];
  // A device without half arithmetic can still store halves, and computes them in float.
  if (named && (named !== 'fp16' || ceilings.fp16)) return { precision: named, precisionFrom: 'parameters' };
  if (result.precision) return { precision: result.precision, precisionFrom: 'arrays' };
  return { precision: 'fp32', precisionFrom: 'assumed' };
}

/** Whether a ceiling of the device limits it. Work on the host and transfers to it launch no kernel. */
function isRated(run: Run, result: Result): boolean {
  const { seconds, bytes, flops, launches } = result;
  if (!seconds || !(bytes || flops) || launches.length === 0) return false;
  const test = ceilingTestOf(run, result);
  return !test || test.roof !== undefined;
}

/** Null where the result knows neither bytes nor flops, or no fitting ceiling has been measured. */
export function placeOf(run: Run, result: Result): Place | null {
  const ceilings = run.ceilings?.[result.device.id];
  if (!ceilings || !result.seconds || !isRated(run, result)) return null;
  const { bytes, flops, seconds } = result;
  const against = (roof: Roof, work: number | null): Share[] => {
    const ceiling = ceilings[roof];
    return ceiling && work ? [{ roof, share: work / seconds.median / 1e9 / ceiling.value, ...ceiling }] : [];
  };
  // `fitsInCache` uses an upper bound on the cache, so larger data counts as cached only if it beat the
  // memory's ceiling.
  const isSmall = run.devices.some((each) => each.id === result.device.id && (bytes ?? 0) <= withinCache(each));
  const isInCache =
    (result.fitsInCache && (isSmall || against('memory', bytes).some(({ share }) => share > 1))) ||
    ceilingTestOf(run, result)?.roof === 'cache';
  const arithmetic = flops ? precisionOf(result, ceilings) : { precision: null, precisionFrom: null };
  const [binding, other = null] = [
    ...against(isInCache ? 'cache' : 'memory', bytes),
    ...(arithmetic.precision ? against(arithmetic.precision, flops) : []),
  ].sort((a, b) => b.share - a.share);
  return binding ? { ...binding, other, intensity: bytes && flops ? flops / bytes : null, ...arithmetic } : null;
}

/** Whether measuring the ceilings would tell more about this result. */
export function lacksCeiling(run: Run, result: Result): boolean {
  if (!isRated(run, result)) return false;
  const place = placeOf(run, result);
  return !place || (place.intensity !== null && !place.other);
}

/** For JSON: each result that has a place carries it as `roofline`. */
export function withPlaces<Each extends Result>(
  run: Omit<Run, 'results'> & { results: Each[] },
): (Each & { roofline?: Place })[] {
  return run.results.map((result) => {
    const roofline = placeOf(run, result);
    return roofline ? { ...result, roofline } : result;
  });
}
