import { releasing, type Launch, type Session, type Timestamps } from '../backends/backend.ts';
import type { Seconds } from '../model/results/result.ts';
import { withContention } from './contention.ts';
import type { Round } from './protocol.ts';

/** Long enough for a GPU's clocks to rise, and for launch overhead to vanish in a clock check. */
const SETTLING_SECONDS = 0.02;
const MAX_BATCH = 4096;
/** Where a GPU's clocks are up already, a warm-up only has to bring the case's code and data into the caches. */
const BRIEF_WARM_UP_SECONDS = 0.0001;
/** A CPU's threads take some launches to settle on which core's cache holds which data. */
const CPU_WARM_UP = { seconds: 0.003, launches: 32 };
/** A GPU keeps its clocks up for longer than this after its last work. */
const STAYS_WARM_MS = 250;

let warmUntil = 0;

/** A sample this long hides a cold start, so it needs no warm-up. */
export const LONG_SAMPLE_SECONDS = 0.05;

type Span = ReturnType<Timestamps['read']>;

/** A driver may keep no times for some commands, such as copies. */
export const hasTimes = ({ start, end }: Span): boolean => start !== 0n && end !== 0n;

class MissingTimes extends Error {}

/** A launch shorter than the clock's tick counts as one nanosecond. */
export function secondsOf(span: Span): number {
  if (!hasTimes(span)) throw new MissingTimes('The driver kept no times for a launch, though it did for earlier ones.');
  return Math.max(1, Number(span.end - span.start)) / 1e9;
}

/** Measures again on the host's clock if the device's has no times for one of the commands. */
export function onClockOrHost<T>(clock: Seconds['clock'], measure: (clock: Seconds['clock']) => T): T {
  try {
    return measure(clock);
  } catch (error) {
    if (!(error instanceof MissingTimes)) throw error;
    return measure('host');
  }
}

export function hostSeconds(work: () => void): number {
  const started = performance.now();
  work();
  return (performance.now() - started) / 1000;
}

/** Times a case's launch. `prepare` enqueues what must precede each sample and is never timed. */
export class Sampler {
  private readonly session: Pick<Session, 'finish' | 'hasClock'>;
  private readonly launch: Launch;
  private readonly prepare: () => void;

  constructor(session: Pick<Session, 'finish' | 'hasClock'>, launch: Launch, prepare: () => void) {
    this.session = session;
    this.launch = launch;
    this.prepare = prepare;
  }

  runOnce(): void {
    this.launch.enqueue();
    this.session.finish();
  }

  /** Gives the host's time for one sample, its preparation included. */
  warmUp(isCpu = false): number {
    const onCard = performance.now() < warmUntil ? BRIEF_WARM_UP_SECONDS : SETTLING_SECONDS / 2;
    const enough = isCpu ? CPU_WARM_UP : { seconds: onCard, launches: MAX_BATCH };
    for (let count = 1; ; count *= 2) {
      const seconds = hostSeconds(() => {
        for (let i = 0; i < count; i++) {
          this.prepare();
          this.launch.enqueue();
        }
        this.session.finish();
      });
      if (seconds < enough.seconds && count < enough.launches) continue;
      warmUntil = performance.now() + STAYS_WARM_MS;
      return seconds / count;
    }
  }

  /**
   * Trusts the device's clock if it agrees with the host's on a batch. A busy host can spoil a try, so there
   * are five.
   */
  chooseClock(): Seconds['clock'] {
    if (!this.session.hasClock) return 'host';
    for (let count = 1, tries = 0; tries < 5;) {
      let spans: Span[] = [];
      // The device's span begins after the first preparation, so the host's must too.
      this.prepare();
      this.session.finish();
      const host = hostSeconds(() => (spans = this.timeOnDevice(count, 1)));
      if (host < SETTLING_SECONDS && count < MAX_BATCH) {
        count *= 2;
        continue;
      }
      const ratio = Number(spans[count - 1].end - spans[0].start) / 1e9 / host;
      if (ratio > 0.6 && ratio < 1.05) return 'device';
      tries++;
    }
    return 'host';
  }

  /** On the device's clock, `after` is enqueued behind each sample. */
  round(count: number, clock: Seconds['clock'], after?: () => void): Round {
    const wasWarm = performance.now() < warmUntil;
    const { outcome: samples, contention } = withContention(() => this.sample(count, clock, after));
    if (wasWarm) warmUntil = performance.now() + STAYS_WARM_MS;
    return { samples, clock, contention };
  }

  sample(count: number, clock: Seconds['clock'], after?: () => void): number[] {
    if (clock === 'device') return this.timeOnDevice(count, 0, after).map(secondsOf);
    return Array.from({ length: count }, () => {
      this.prepare();
      this.session.finish();
      return hostSeconds(() => this.runOnce());
    });
  }

  /** Begins one sample, without waiting for the device where its clock is used. Gives a function that reads it. */
  start(clock: Seconds['clock']): () => number {
    if (clock === 'host') {
      const [seconds] = this.sample(1, clock);
      return () => seconds;
    }
    this.prepare();
    const timestamps = this.launch.enqueueTimed();
    return () => releasing([timestamps], () => secondsOf(timestamps.read()));
  }

  /** Queues the whole batch before waiting, so that the device never idles between samples. */
  private timeOnDevice(count: number, prepared = 0, after?: () => void): Span[] {
    const batch: Timestamps[] = [];
    return releasing(batch, () => {
      for (let i = 0; i < count; i++) {
        if (i >= prepared) this.prepare();
        batch.push(this.launch.enqueueTimed());
        after?.();
      }
      this.session.finish();
      return batch.map((timestamps) => timestamps.read());
    });
  }
}
