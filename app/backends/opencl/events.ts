import type { Launch, Timestamps } from '../backend.ts';
import type { Handle } from '../foreign.ts';
import type { Api } from './api.ts';
import { check } from './status.ts';

const PROFILING = { queued: 0x1280, submitted: 0x1281, start: 0x1282, end: 0x1283 };
/** A driver may accept a profiling queue, and then keep no times for some commands, or for any. */
const NOT_AVAILABLE = -7;

/** Receives handles and times from the driver; allocating one for each launch would slow short loops. */
const word = new BigUint64Array(1);

/** An event is asked for only where its times are wanted, since whoever asks must release it. */
export function launchOf(cl: Api, enqueue: (event: BigUint64Array | null) => void): Launch {
  return {
    enqueue: () => enqueue(null),
    enqueueTimed() {
      enqueue(word);
      return timestampsOf(cl, word[0]);
    },
    release: () => undefined,
  };
}

function timestampsOf(cl: Api, event: Handle): Timestamps {
  const time = (name: keyof typeof PROFILING): bigint => {
    const status = cl.GetEventProfilingInfo(event, PROFILING[name], 8, word, null);
    if (status === NOT_AVAILABLE) return 0n;
    check('clGetEventProfilingInfo', status);
    return word[0];
  };
  return {
    read: () => ({ queued: time('queued'), submitted: time('submitted'), start: time('start'), end: time('end') }),
    release: () => void cl.ReleaseEvent(event),
  };
}
