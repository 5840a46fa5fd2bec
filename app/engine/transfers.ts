// Data passes between the host and a device in chunks. One is on its way while the host's threads work on the next.
import { roundUp } from '../arrays/elements.ts';
import type { Memory, Releasable, Session } from '../backends/backend.ts';
import { cached } from '../model/lists.ts';
import { alongside, sharedBytes, THREAD_COUNT } from '../system/threads.ts';

/** Enough for every thread to be worth waking, which takes the longer the more there are. */
const CHUNK_BYTES = THREAD_COUNT * 2 ** (THREAD_COUNT > 4 ? 21 : 20);
/** From memory that is not pinned, a driver may upload three times as fast in calls of this size as in large ones. */
const CALL_BYTES = 2 ** 22;

export interface Chunk {
  /** At the start of shared memory that the chunk after next overwrites. */
  bytes: Uint8Array;
  at: number;
}

interface Staging {
  memory: SharedArrayBuffer;
  pinned?: Releasable | null;
}

const stagings = new WeakMap<Session, Staging[]>();

export const chunkBytesOf = (memory: Memory): number => roundUp(CHUNK_BYTES, memory.granuleBytes);

function stagingOf(session: Session, turn: number, bytes: number): SharedArrayBuffer {
  const own = cached(stagings, session, () => []);
  if (bytes > (own.at(turn)?.memory.byteLength ?? -1)) {
    own.at(turn)?.pinned?.release();
    own[turn] = { memory: sharedBytes(Math.max(bytes, CHUNK_BYTES)) };
  }
  if (bytes >= CALL_BYTES && own[turn].pinned === undefined)
    own[turn].pinned = session.pin?.(new Uint8Array(own[turn].memory)) ?? null;
  return own[turn].memory;
}

function chunksOf(session: Session, memory: Memory, from: number, to: number): Chunk[] {
  const step = chunkBytesOf(memory);
  return Array.from({ length: Math.ceil((to - from) / step) }, (_, number) => {
    const at = from + number * step;
    const bytes = Math.min(step, to - at);
    return { bytes: new Uint8Array(stagingOf(session, number % 2, bytes), 0, bytes), at };
  });
}

function transfer(memory: Memory, way: 'read' | 'write', chunk: Chunk | undefined): void {
  const step = roundUp(CALL_BYTES, memory.granuleBytes);
  for (let done = 0; chunk && done < chunk.bytes.length; done += step)
    memory[way](chunk.at + done, chunk.bytes.subarray(done, done + step));
}

export function download(session: Session, memory: Memory, [from, to]: number[], visit: (chunk: Chunk) => void): void {
  const chunks = chunksOf(session, memory, from, to);
  transfer(memory, 'read', chunks[0]);
  chunks.forEach((chunk, at) =>
    alongside(
      () => transfer(memory, 'read', chunks[at + 1]),
      () => visit(chunk),
    ),
  );
}

export function upload(session: Session, memory: Memory, bytes: number, make: (chunk: Chunk) => void): void {
  const chunks = chunksOf(session, memory, 0, bytes);
  chunks.forEach((chunk, at) =>
    alongside(
      () => transfer(memory, 'write', chunks[at - 1]),
      () => make(chunk),
    ),
  );
  transfer(memory, 'write', chunks.at(-1));
}
