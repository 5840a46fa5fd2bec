// When building in other processes pays.
import { availableParallelism } from 'node:os';
import type { Target } from '../devices/inventory.ts';

const MAX_BUILDERS = 8;
/** What starting and ending the builders takes, what each one adds to that, and a build from the cache. */
const COST_SECONDS = { start: 0.4, builder: 0.15, cached: 0.03 };
/** About the least that a case's first round takes. Builders beside the rounds need be no quicker. */
const FIRST_ROUND_SECONDS = 0.12;
/** Builders take memory, so they must bring the wait down to this share. */
const WORTHWHILE = 0.65;
const CORES_TO_SPARE = 8;

export const coresOf = ({ machine }: Target): number => machine?.cores ?? availableParallelism();

/** Otherwise the builders would take the cores that the device, or its driver, needs. */
export const buildsBesideRounds = (target: Target): boolean =>
  target.device.kind !== 'cpu' && coresOf(target) >= CORES_TO_SPARE;

/** How many processes should make these builds, and how long the run then waits for them. */
export function buildersFor(count: number, secondsEach: number, target: Target): { builders: number; seconds: number } {
  const { start, builder, cached } = COST_SECONDS;
  const alone = { builders: 0, seconds: count * secondsEach };
  // A driver starts its processes one by one, and the next case waits for them all.
  const most = Math.min(coresOf(target), buildsBesideRounds(target) ? Math.ceil(count / 3) : count, MAX_BUILDERS);
  const waitWith = (builders: number): typeof alone => {
    const building = start + builders * builder + Math.ceil(count / builders) * secondsEach;
    const hidden = buildsBesideRounds(target) ? (count + 4) * FIRST_ROUND_SECONDS : 0;
    return { builders, seconds: Math.max(0, building - hidden) + count * cached };
  };
  const choices = Array.from({ length: most }, (_, at) => waitWith(at + 1));
  const best = choices.reduce((least, each) => (each.seconds < least.seconds ? each : least), alone);
  return best.seconds < WORTHWHILE * alone.seconds ? best : alone;
}

/** Such a build is done before a builder has started. */
export const isQuickerThanBuilder = (seconds: number): boolean =>
  seconds < COST_SECONDS.start + 2 * COST_SECONDS.builder;
