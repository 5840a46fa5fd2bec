import { formatNumber, plural } from '../model/format.ts';
import type { CardReading, Seconds } from '../model/result.ts';
import { listOf } from './wording.ts';

export const SAMPLING_WAYS: Record<NonNullable<Seconds['method']>, string> = {
  single: 'one at a time, as the host issued them',
  held: "queued behind a busy device, which leaves out the host's launch cost",
};

const THROTTLES: Record<CardReading['throttledBy'][number], string> = {
  power: 'the power limit',
  heat: 'heat',
  hardware: 'a hardware slowdown',
  setting: 'a clock setting',
};

type Quantity = 'clockMhz' | 'maxClockMhz' | 'memoryClockMhz' | 'watts';

/** `1,755 to 1,980 MHz` over the rounds; empty where the card did not say. */
function spanOf(card: CardReading[], quantity: Quantity, unit: string): string {
  const values = card.flatMap((reading) => reading[quantity] ?? []);
  if (values.length === 0) return '';
  return `${[...new Set([Math.min(...values), Math.max(...values)].map(formatNumber))].join(' to ')} ${unit}`;
}

/** How a case's samples were taken, and the state of the card meanwhile. */
export function samplingFacts({ method = 'single', batch, card = [] }: Seconds): [name: string, value: string][] {
  const [clock, limit] = [spanOf(card, 'clockMhz', 'MHz'), spanOf(card, 'maxClockMhz', 'MHz')];
  const causes = [...new Set(card.flatMap(({ throttledBy }) => throttledBy))].map((cause) => THROTTLES[cause]);
  const throttled = card.filter(({ throttledBy }) => throttledBy.length > 0).length;
  const facts: [string, string][] = [
    ['Launches were', SAMPLING_WAYS[method]],
    ['One sample is', batch && batch.passes > 1 ? `the mean of ${batch.passes.toLocaleString('en-US')} passes` : ''],
    ['Card clock', clock && limit ? `${clock}, of at most ${limit}` : clock],
    ['Memory clock', spanOf(card, 'memoryClockMhz', 'MHz')],
    ['Power', spanOf(card, 'watts', 'W')],
    [
      'Clock held down by',
      throttled > 0 ? `${listOf(causes)}, in ${throttled} of ${plural(card.length, 'round')}` : '',
    ],
  ];
  return facts.filter(([, value]) => value);
}
