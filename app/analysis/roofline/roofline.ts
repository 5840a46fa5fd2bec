import {
  withinCache,
  type Ceiling,
  type DeviceCeilings,
  type Precision,
  type Roof,
} from '../../model/devices/ceilings.ts';
import type { Device } from '../../model/devices/device.ts';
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
  precisionFrom: 'parameters' | 'arrays' | 'counted' | 'assumed' | null;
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
  if (result.counted && !result.flops) return { precision: result.counted.precision, precisionFrom: 'counted' };
  if (result.precision) return { precision: result.precision, precisionFrom: 'arrays' };
  return { precision: 'fp32', precisionFrom: 'assumed' };
}

/** As its workload states them or, where that states neither, as an explanation has counted them. */
export const amountsOf = (result: Result): Pick<Result, 'bytes' | 'flops'> =>
  result.bytes || result.flops ? result : (result.counted ?? result);

/** Whether a ceiling of the device limits it. Work on the host and transfers to it launch no kernel. */
function isRated(run: Run, result: Result): boolean {
  const [{ seconds, launches }, { bytes, flops }] = [result, amountsOf(result)];
  if (!seconds || !(bytes || flops) || launches.length === 0) return false;
  const test = ceilingTestOf(run, result);
  return !test || test.roof !== undefined;
}

/** What a case does in its time. */
export interface Work {
  bytes: number | null;
  flops: number | null;
  precision: Precision | null;
  seconds: number;
  fitsInCache: boolean;
  /** It is known to run from cache. */
  isCached?: boolean;
}

/** Its rate against the ceilings of its memory and of its arithmetic, as far as they are known, the nearer first. */
export function sharesUnder<Limit extends Pick<Ceiling, 'value'>>(
  ceilings: Partial<Record<Roof, Limit>>,
  device: Device | undefined,
  { bytes, flops, precision, seconds, fitsInCache, isCached }: Work,
): (Limit & Pick<Share, 'roof' | 'share'>)[] {
  const against = (roof: Roof, work: number | null): (Limit & Pick<Share, 'roof' | 'share'>)[] => {
    const ceiling = ceilings[roof];
    return ceiling && work ? [{ roof, share: work / seconds / 1e9 / ceiling.value, ...ceiling }] : [];
  };
  // `fitsInCache` uses an upper bound on the cache, so larger data counts as cached only if it beat the
  // memory's ceiling.
  const isSmall = device !== undefined && (bytes ?? 0) <= withinCache(device);
  const isInCache = isCached || (fitsInCache && (isSmall || against('memory', bytes).some(({ share }) => share > 1)));
  return [...against(isInCache ? 'cache' : 'memory', bytes), ...(precision ? against(precision, flops) : [])].sort(
    (a, b) => b.share - a.share,
  );
}

/** Null where the result knows neither bytes nor flops, or no fitting ceiling has been measured. */
export function placeOf(run: Run, result: Result): Place | null {
  const ceilings = run.ceilings?.[result.device.id];
  if (!ceilings || !result.seconds || !isRated(run, result)) return null;
  const { bytes, flops } = amountsOf(result);
  const arithmetic = flops ? precisionOf(result, ceilings) : { precision: null, precisionFrom: null };
  const [binding, other = null] = sharesUnder(
    ceilings,
    run.devices.find(({ id }) => id === result.device.id),
    {
      ...result,
      bytes,
      flops,
      ...arithmetic,
      seconds: result.seconds.median,
      isCached: ceilingTestOf(run, result)?.roof === 'cache',
    },
  );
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
