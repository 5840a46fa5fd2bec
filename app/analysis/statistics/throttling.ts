import { formatCount } from '../../model/format.ts';
import type { RoundReadings, ThrottlingCause } from '../../model/results/readings.ts';
import { median } from './statistics.ts';

export const THROTTLING_CAUSES: Record<ThrottlingCause, string> = {
  power: 'its power limit',
  heat: 'heat',
  hardware: 'a hardware slowdown',
  setting: 'a clock setting',
};

/** A card reports throttling even if its clock hardly drops, so the clock must be below this share of its maximum. */
const NOTICEABLE = 0.97;

/** Fewer rounds than this share of them do not move the median. */
const SHARE_OF_ROUNDS = 1 / 3;

function isThrottled({ clockMhz, maxClockMhz, throttledBy = [] }: RoundReadings): boolean {
  // A hardware slowdown divides the clock without the reading showing it.
  const isSlowed = !clockMhz || !maxClockMhz || clockMhz < NOTICEABLE * maxClockMhz || throttledBy.includes('hardware');
  return throttledBy.length > 0 && isSlowed;
}

export function throttlingWarning(readings: RoundReadings[]): string | null {
  const throttled = readings.filter(isThrottled);
  if (throttled.length === 0 || throttled.length < SHARE_OF_ROUNDS * readings.length) return null;
  const causes = [...new Set(throttled.flatMap(({ throttledBy = [] }) => throttledBy))].map(
    (cause) => THROTTLING_CAUSES[cause],
  );
  const clocks = throttled.flatMap(({ clockMhz }) => clockMhz ?? []);
  const { maxClockMhz } = throttled[0];
  const speed =
    clocks.length > 0 && maxClockMhz
      ? `, and ran at ${formatCount(Math.round(median(clocks)))} of ${formatCount(maxClockMhz)} MHz`
      : '';
  return `The card was throttled by ${causes.join(' and ')} in ${throttled.length} of ${readings.length} rounds${speed}.`;
}
