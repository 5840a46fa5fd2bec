import type { Launch, Timestamps } from '../backend.ts';
import type { Handle } from '../foreign.ts';
import { create, quietly, type Api } from './api.ts';

export const NON_BLOCKING = 1;

/** The driver gives times as floats, which are exact to 30 ns this long after their origin. */
const ORIGIN_LIFE_MS = 250;

/** Turns CUDA's differences between events into times on one scale. */
export class Clock {
  private readonly cu: Api;
  /** Always idle, so that an origin does not wait for kernels. */
  private readonly stream: Handle;
  private readonly spare: Handle[] = [];
  private readonly milliseconds = new Float32Array(1);
  private origin: { event: Handle; nanoseconds: bigint; madeAt: number };
  private unreleased = 0;

  constructor(cu: Api) {
    this.cu = cu;
    this.stream = create((out) => cu.StreamCreate(out, NON_BLOCKING));
    this.origin = { event: this.recordNow(), nanoseconds: 1n, madeAt: performance.now() };
  }

  /** `prepare` comes before each command, and is not timed. */
  launchOf(stream: Handle, enqueue: () => void, prepare?: () => void): Launch {
    return {
      enqueue: prepare ? () => (prepare(), enqueue()) : enqueue,
      enqueueTimed: () => (prepare?.(), this.timed(stream, enqueue)),
      release: () => undefined,
    };
  }

  release(): void {
    for (const event of [...this.spare, this.origin.event]) quietly(() => this.cu.EventDestroy(event));
    quietly(() => this.cu.StreamDestroy(this.stream));
  }

  private timed(stream: Handle, enqueue: () => void): Timestamps {
    if (this.unreleased === 0 && performance.now() - this.origin.madeAt > ORIGIN_LIFE_MS) this.moveOrigin();
    const [before, after] = [this.event(), this.event()];
    this.cu.EventRecord(before, stream);
    enqueue();
    this.cu.EventRecord(after, stream);
    this.unreleased++;
    return {
      read: () => {
        const start = this.origin.nanoseconds + this.between(this.origin.event, before);
        return { queued: null, submitted: null, start, end: start + this.between(before, after) };
      },
      release: () => {
        this.spare.push(before, after);
        this.unreleased--;
      },
    };
  }

  private moveOrigin(): void {
    const [old, event] = [this.origin, this.recordNow()];
    this.origin = { event, nanoseconds: old.nanoseconds + this.between(old.event, event), madeAt: performance.now() };
    this.spare.push(old.event);
  }

  private recordNow(): Handle {
    const event = this.event();
    this.cu.EventRecord(event, this.stream);
    this.cu.EventSynchronize(event);
    return event;
  }

  private event(): Handle {
    return this.spare.pop() ?? create((out) => this.cu.EventCreate(out, 0));
  }

  private between(from: Handle, to: Handle): bigint {
    this.cu.EventElapsedTime(this.milliseconds, from, to);
    return BigInt(Math.round(this.milliseconds[0] * 1e6));
  }
}
