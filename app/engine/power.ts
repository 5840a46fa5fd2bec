import type { Mark, Sensors, Session } from '../backends/backend.ts';

/** The counter moves about ten times a second, so this spans several of its steps. */
const WINDOW_MS = 400;
const GIVE_UP_MS = 3000;

/** Work is enqueued in pieces of about this length, and the counter is read while the device runs one. */
const PIECE_MS = 4;

export interface Power {
  watts: number;
  /** The part of the time in which the case itself ran. */
  busyShare: number;
}

/**
 * The card's mean power while it runs `enqueue` over and over, from one step of its energy counter to a later one.
 * Null where the counter is missing or stands still.
 */
export function meanPower(sensors: Sensors, session: Session, enqueue: () => void, secondsEach: number): Power | null {
  const started = performance.now();
  const steps: { at: number; joules: number }[] = [];
  let last = sensors.joules();
  let passes = 0;
  let behind: Mark | null = null;
  // The first step may still count some idle time, so the window opens at the second.
  const spanMs = (): number => (steps.length > 2 ? steps[steps.length - 1].at - steps[1].at : 0);
  const giveUpAt = started + GIVE_UP_MS + 4000 * secondsEach;
  while (last !== null && spanMs() < WINDOW_MS && performance.now() < giveUpAt) {
    const until = performance.now() + PIECE_MS;
    const full = passes + PIECE_MS / 1000 / secondsEach;
    do enqueue();
    while (++passes < full && performance.now() < until);
    const mark = session.mark();
    behind?.wait();
    behind?.release();
    behind = mark;
    const joules = sensors.joules();
    if (joules !== null && joules !== last) steps.push({ at: performance.now(), joules });
    last = joules;
  }
  session.finish();
  behind?.release();
  if (spanMs() === 0) return null;
  return {
    watts: (steps[steps.length - 1].joules - steps[1].joules) / (spanMs() / 1000),
    busyShare: (passes * secondsEach) / ((performance.now() - started) / 1000),
  };
}
