import type { Mark } from '../backend.ts';
import type { Handle } from '../foreign.ts';
import type { Api } from './api.ts';
import { check } from './status.ts';

const QUEUE_PROFILING = 2;

/** A session's two in-order queues. The side queue is made when it is first used. */
export class Queues {
  readonly main: Handle;
  readonly hasClock: boolean;
  private readonly cl: Api;
  private readonly open: () => Handle;
  private readonly all: Handle[];
  private readonly skipsFlushed: boolean;

  /** `skipsFlushed`: the driver's clFinish waits only if something was enqueued since the last flush. */
  constructor(cl: Api, context: Handle, device: Handle, skipsFlushed: boolean) {
    const profiling = cl.CreateCommandQueue(context, device, QUEUE_PROFILING, null);
    this.cl = cl;
    this.skipsFlushed = skipsFlushed;
    this.hasClock = Boolean(profiling);
    this.open = () => cl.checked.CreateCommandQueue(context, device, profiling ? QUEUE_PROFILING : 0);
    this.main = profiling || this.open();
    this.all = [this.main];
  }

  get side(): Handle {
    return (this.all[1] ??= this.open());
  }

  join(): void {
    const event = this.marker(this.side);
    const status = this.cl.EnqueueBarrierWithWaitList(this.main, 1, event, null);
    this.cl.ReleaseEvent(event[0]);
    check('clEnqueueBarrierWithWaitList', status);
  }

  mark(): Mark {
    const event = this.marker(this.main);
    return {
      wait: () => this.cl.checked.WaitForEvents(1, event),
      release: () => void this.cl.ReleaseEvent(event[0]),
    };
  }

  flush(): void {
    for (const queue of this.all) this.cl.checked.Flush(queue);
  }

  finish(): void {
    for (const queue of this.all) {
      if (this.skipsFlushed) this.cl.checked.EnqueueMarkerWithWaitList(queue, 0, null, null);
      this.cl.checked.Finish(queue);
    }
  }

  release(): void {
    for (const queue of this.all) this.cl.checked.ReleaseCommandQueue(queue);
  }

  /** Flushed, because another queue could otherwise wait for it for ever. */
  private marker(queue: Handle): BigUint64Array {
    const event = new BigUint64Array(1);
    this.cl.checked.EnqueueMarkerWithWaitList(queue, 0, null, event);
    this.cl.checked.Flush(queue);
    return event;
  }
}
