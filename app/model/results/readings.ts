// What is read in each round of a case besides its time. From its entry here, a reading is stored, shown and exported, and gets
// its flag, its switch in the window and its place among a tuning's objectives.
import * as z from 'zod';
import type { Ability } from '../devices/device.ts';
import type { Metric } from '../workloads/workload.ts';

export interface ReadingInfo<Id extends string = string> extends Omit<Metric, 'isRate'> {
  id: Id;
  /** The name under which a tuning can minimise it. */
  objective?: string;
  /** Where it costs time, it is taken only on request. `cost` and `source` are for help and messages. */
  option?: { flag: string; needs: Ability; source: string; cost: string };
}

const DESCRIBED = [
  { id: 'clockMhz', label: 'Clock', unit: 'MHz', better: 'neither' },
  { id: 'maxClockMhz', label: 'Top clock', unit: 'MHz', better: 'neither' },
  { id: 'memoryClockMhz', label: 'Memory', unit: 'MHz', better: 'neither' },
  { id: 'watts', label: 'Power', unit: 'W', better: 'neither' },
  {
    id: 'joules',
    label: 'Energy',
    unit: 'J',
    better: 'lower',
    objective: 'energy',
    option: {
      flag: 'energy',
      needs: 'energy-counter',
      source: "an NVIDIA card's counter",
      cost: 'about 0.6 s more a round',
    },
  },
] as const satisfies ReadingInfo[];

export type ReadingId = (typeof DESCRIBED)[number]['id'];
export const READINGS: readonly ReadingInfo<ReadingId>[] = DESCRIBED;
export const OPTIONAL_READINGS = READINGS.flatMap(({ option, ...reading }) =>
  option ? { ...reading, ...option } : [],
);
export const readingIdSchema = z.enum(READINGS.map(({ id }) => id));

const value = z.number().nullish();
const values = Object.fromEntries(READINGS.map(({ id }) => [id, value])) as Record<ReadingId, typeof value>;

/** Of one round. A value is null or absent where the device did not say. */
export const roundReadingsSchema = z.object({
  ...values,
  /** What held the clock down. */
  throttledBy: z.array(z.enum(['power', 'heat', 'hardware', 'setting'])).optional(),
});
export type RoundReadings = z.infer<typeof roundReadingsSchema>;
export type ThrottlingCause = NonNullable<RoundReadings['throttledBy']>[number];

export function valuesOf(id: ReadingId, rounds: RoundReadings[] = []): number[] {
  return rounds.flatMap((round) => round[id] ?? []);
}

export function metricOfReading({ id, label, unit, better }: ReadingInfo): Metric {
  return { id, label, unit, better, isRate: false };
}

/** The readings that cases are ranked by. The median of a case's rounds joins its metrics. */
export const RANKED_READINGS = READINGS.filter(({ better }) => better !== 'neither');

/** The reading that a tuning with this objective minimises; none for time. */
export function readingFor(objective: string | undefined): ReadingInfo<ReadingId> | undefined {
  return READINGS.find((reading) => objective !== undefined && reading.objective === objective);
}
