// Data passes between the host and a device in chunks. One is on its way while the host's threads work on the next.
import { roundUp } from '../arrays/elements.ts';
import type { Memory } from '../backends/backend.ts';
import { alongside, sharedBytes, THREAD_COUNT } from '../system/threads.ts';

/** Enough for every thread to be worth waking. */
const CHUNK_BYTES = THREAD_COUNT * 2 ** 21;
/** NVIDIA's driver uploads three times as fast in calls of this size as in large ones. */
const CALL_BYTES = 2 ** 20;

export interface Chunk {
  /** At the start of shared memory that the chunk after next overwrites. */
  bytes: Uint8Array;
  at: number;
}

const staging = [new SharedArrayBuffer(0), new SharedArrayBuffer(0)];

export const chunkBytesOf = (memory: Memory): number => roundUp(CHUNK_BYTES, memory.granuleBytes);

function chunksOf(memory: Memory, from: number, to: number): Chunk[] {
  const step = chunkBytesOf(memory);
  return Array.from({ length: Math.ceil((to - from) / step) }, (_, number) => {
    const [at, turn] = [from + number * step, number % 2];
    if (staging[turn].byteLength < step) staging[turn] = sharedBytes(step);
    return { bytes: new Uint8Array(staging[turn], 0, Math.min(step, to - at)), at };
  });
}

function transfer(memory: Memory, way: 'read' | 'write', chunk: Chunk | undefined): void {
  const step = roundUp(CALL_BYTES, memory.granuleBytes);
  for (let done = 0; chunk && done < chunk.bytes.length; done += step)
    memory[way](chunk.at + done, chunk.bytes.subarray(done, done + step));
}

export function download(memory: Memory, from: number, to: number, visit: (chunk: Chunk) => void): void {
  const chunks = chunksOf(memory, from, to);
  transfer(memory, 'read', chunks[0]);
  chunks.forEach((chunk, at) =>
    alongside(
      () => transfer(memory, 'read', chunks[at + 1]),
      () => visit(chunk),
    ),
  );
}

export function upload(memory: Memory, bytes: number, make: (chunk: Chunk) => void): void {
  const chunks = chunksOf(memory, 0, bytes);
  chunks.forEach((chunk, at) =>
    alongside(
      () => transfer(memory, 'write', chunks[at - 1]),
      () => make(chunk),
    ),
  );
  transfer(memory, 'write', chunks.at(-1));
}
