// Made-up runs of a user's experiment, whose checks are worth less than a plain tick.
import { makeRun } from './runs.ts';

export const TINY = 'Most values of <b>out</b> | `x` lie below the tolerance, so the check says little. Set atol.';
export const HOT = 'The card was throttled by heat in 3 of 5 rounds.';

const TILES = [4, 8, 16, 32];

export function experimentRun(outcome, { request, ...more } = {}) {
  const run = makeRun({
    axes: { tile: TILES },
    outcome: ({ tile }) => ({ seconds: 1e-3 / tile, ...outcome(tile) }),
    request,
    ...more,
  });
  run.request.sweeps[0].file = '/kernels/blur.yaml';
  return run;
}

const agreement = (tile) =>
  tile === 4 ? { checked: false, checkedAgainst: 'nothing' } : { checkedAgainst: 'variant', agreesWith: { tile: 4 } };

export const agreeingRun = () => experimentRun(agreement, { id: 'agreeing', label: 'agreeing' });

export function warnedRun() {
  const warnings = { 4: [], 8: [TINY], 16: [TINY], 32: [TINY, HOT] };
  const run = experimentRun((tile) => ({ checkedAgainst: 'expected', warnings: warnings[tile] }), {
    id: 'warned',
    label: 'warned',
  });
  const reading = { clockMhz: 1980, maxClockMhz: 1980, memoryClockMhz: 2619, watts: 310, throttledBy: [] };
  const hot = { ...reading, clockMhz: 1410, watts: 690, throttledBy: ['heat'] };
  const readings = [reading, reading, hot, hot, hot];
  Object.assign(run.results[3].seconds, { method: 'held', batch: { passes: 200, launches: 1 }, readings });
  return run;
}

/** Its winner only agrees with another variant, and has a warning. */
export function tunedRun() {
  const finalists = [2, 3].map((index) => ({ index, searchSeconds: 1e-4 }));
  const race = { deviceId: 'a', problem: {}, size: 4, combinations: 4, spentSeconds: 3, searchEnded: 'exhausted' };
  return experimentRun(
    (tile) => ({ ...agreement(tile), ...(tile === 32 && { warnings: [HOT], timingWarnings: [HOT] }) }),
    {
      id: 'tuned',
      label: 'tuned',
      request: { tuning: { strategy: 'exhaustive' } },
      races: [{ ...race, finalists, isDecided: true, retried: [] }],
    },
  );
}
