import { scalar } from '../arrays/elements.ts';
import type { Launch, Memory, Program, Session } from '../backends/backend.ts';
import { kernelSource } from '../plan/source.ts';
import { secondsOf } from './sampler.ts';

/** On a GPU, about 0.1 ms and about 50 ms. */
const LEAST_STEPS = 2 ** 14;
const MOST_STEPS = 2 ** 23;

/**
 * Times launches that wait in the queue behind a spinning kernel. The host has issued them all before the device
 * starts the first, so its cost for a launch, which is more than a short kernel takes, stays out of their time.
 */
export class Hold {
  private readonly session: Session;
  private readonly program: Program;
  private readonly sink: Memory;
  private steps = LEAST_STEPS;

  constructor(session: Session) {
    this.session = session;
    this.program = session.build(kernelSource('hold.cl'), []);
    this.sink = session.createBuffer(4);
  }

  /**
   * Null if even the longest spin ends before the host has enqueued everything, as when the driver blocks on
   * each launch.
   */
  time(launch: Launch, prepare: () => void): number | null {
    for (; this.steps <= MOST_STEPS; this.steps *= 2) {
      prepare();
      const { seconds, heldSeconds, hostSeconds } = this.attempt(launch);
      if (heldSeconds < hostSeconds) continue;
      if (heldSeconds > 4 * hostSeconds) this.steps = Math.max(LEAST_STEPS, this.steps / 2);
      return seconds;
    }
    this.steps = LEAST_STEPS;
    return null;
  }

  private attempt(launch: Launch): { seconds: number; heldSeconds: number; hostSeconds: number } {
    const { session } = this;
    const spin = this.program.bind('hold', [{ memory: this.sink }, scalar('uint', this.steps)], [1], [1]);
    const started = performance.now();
    const timestamps = [spin.enqueueTimed()];
    try {
      timestamps.push(launch.enqueueTimed());
      session.flush();
      const hostSeconds = (performance.now() - started) / 1000;
      session.finish();
      const [heldSeconds, seconds] = timestamps.map((each) => secondsOf(each.read()));
      return { seconds, heldSeconds, hostSeconds };
    } finally {
      for (const held of [...timestamps, spin]) held.release();
    }
  }
}
