import type { Mark, Session } from '../backends/backend.ts';
import type { Sensors } from '../backends/nvml.ts';

/** The counter moves about ten times a second, so this spans several of its steps. */
const WINDOW_MS = 400;
const GIVE_UP_MS = 3000;

/** Work is enqueued in pieces of about this length, and the counter is read while the device runs one. */
const PIECE_MS = 4;

/**
 * The card's mean power while it runs `enqueue` over and over, from one step of its energy counter to a later one.
 * Null where the counter is missing or stands still.
 */
export function meanWatts(sensors: Sensors, session: Session, enqueue: () => void, secondsEach: number): number | null {
  const started = performance.now();
  const steps: { at: number; joules: number }[] = [];
  let last = sensors.joules();
  let behind: Mark | null = null;
  // The first step may still count some idle time, so the window opens at the second.
  const spanMs = (): number => (steps.length > 2 ? steps[steps.length - 1].at - steps[1].at : 0);
  const giveUpAt = started + GIVE_UP_MS + 4000 * secondsEach;
  while (last !== null && spanMs() < WINDOW_MS && performance.now() < giveUpAt) {
    const until = performance.now() + PIECE_MS;
    let queuedMs = 0;
    do enqueue();
    while ((queuedMs += 1000 * secondsEach) < PIECE_MS && performance.now() < until);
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
  return spanMs() > 0 ? (steps[steps.length - 1].joules - steps[1].joules) / (spanMs() / 1000) : null;
}
