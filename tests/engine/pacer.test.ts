import { expect, test } from 'vitest';
import { BoundCase } from '../../app/engine/bound-case.ts';
import { openSession } from '../support/devices.ts';

const session = openSession();
const program = session.build(
  `__kernel void spin(int turns) { volatile float x = 0; for (int i = 0; i < turns; i++) x = x * 0.5f + 1; }`,
  [],
);
const spin = (turns) => ({ kernel: 'spin', args: [{ value: Int32Array.of(turns) }], global: [1], local: [1] });

/** Runs the step many times, and tells how many launches were enqueued and not yet waited for, at each wait. */
function watch(step, times, after = []) {
  const seen = { facts: [], ahead: [], marksMade: 0, marksHeld: 0 };
  let enqueued = 0;
  const counting = {
    ...program,
    bind(...args) {
      const launch = program.bind(...args);
      return { ...launch, enqueue: () => (enqueued++, launch.enqueue()) };
    },
  };
  const mark = () => {
    const [real, at] = [session.mark(), enqueued];
    seen.marksMade++;
    seen.marksHeld++;
    return {
      wait: () => (seen.ahead.push(enqueued - at), real.wait()),
      release: () => (seen.marksHeld--, real.release()),
    };
  };
  new BoundCase({ ...session, mark }, counting, new Map(), (facts) => seen.facts.push(facts)).run([
    { do: 'repeat', times, body: [step, ...after] },
  ]);
  return { ...seen, enqueued };
}

test('a long sample keeps its queue bounded, but never empty', () => {
  const { ahead, enqueued, marksHeld } = watch(spin(1), 20_000);
  expect([enqueued, marksHeld]).toEqual([20_000, 0]);
  expect(ahead.length).toBeGreaterThan(15);
  expect(Math.min(...ahead)).toBeGreaterThan(0);
  expect(Math.max(...ahead)).toBeLessThanOrEqual(1024);
});

test('a loop that waits by itself is left to do so', () => {
  expect(watch(spin(1), 500, [{ do: 'finish' }]).marksMade).toBeLessThan(50);
});

test('a short sample has nothing between its launches', () => {
  expect(watch(spin(1), 16).ahead).toEqual([]);
});

test('a long sample tells how far it is', () => {
  const progress = watch(spin(5_000_000), 150).facts.flatMap((facts) => facts.progress ?? []);
  expect(progress.length).toBeGreaterThan(1);
  expect(progress).toEqual(progress.toSorted((a, b) => a - b));
  expect(progress[0] > 0 && progress.at(-1) <= 1).toBe(true);
});
