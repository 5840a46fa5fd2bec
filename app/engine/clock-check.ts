// Some drivers make their event times up, or count in other units. None is used before the clock has passed this check.
import { scalar } from '../arrays/elements.ts';
import { releasing, type Session } from '../backends/backend.ts';
import type { Seconds } from '../model/results/result.ts';
import { kernelSource } from '../plan/source.ts';
import { Sampler } from './sampler.ts';

/** About a millisecond on a GPU, so that the cost of a launch counts for little. */
const STEPS = 2 ** 17;

/** A busy host can fail a sound clock, so only a pass is remembered. */
const passed = new WeakSet<Session>();

/** For a case in which the host takes part, whose own launch therefore cannot test the device's clock. */
export function testClock(session: Session): Seconds['clock'] {
  if (passed.has(session)) return 'device';
  const [program, sink] = [session.build(kernelSource('hold.cl'), []), session.createBuffer(4)];
  const spin = program.bind('hold', [{ memory: sink }, scalar('uint', STEPS)], [1], [1]);
  const clock = releasing([spin, sink, program], () => {
    const sampler = new Sampler(session, spin, () => undefined);
    // Some runtimes finish compiling at the first launch.
    sampler.runOnce();
    return sampler.chooseClock();
  });
  if (clock === 'device') passed.add(session);
  return clock;
}
