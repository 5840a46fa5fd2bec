// A CPU device's memory is the host's, and the system clears each page of a new allocation at its first touch. That takes
// longer than filling it, so large arrays live in memory that the next ones take over.
import koffi from 'koffi';
import { gapBefore } from '../host-memory.ts';

/** The C library keeps smaller blocks for reuse by itself. */
const LEAST_BYTES = 2 ** 25;
/** koffi allocates less than 2 GiB at once, and a slab has some room to spare. */
const MOST_BYTES = 2 ** 31 - 2 ** 22;

interface Block {
  pointer: bigint;
  bytes: number;
}

export interface Slab {
  address: bigint;
  release(): void;
}

export class Slabs {
  private free: Block[] = [];
  private readonly alignment: number;
  private readonly finish: () => void;

  /** `finish` waits for the device. */
  constructor(alignment: number, finish: () => void) {
    this.alignment = alignment;
    this.finish = finish;
  }

  /** Null where the driver should allocate. Commands may still use a free slab, but the queue runs them first. */
  take(bytes: number): Slab | null {
    if (bytes < LEAST_BYTES || bytes > MOST_BYTES) return null;
    const fitting = this.free.filter((block) => block.bytes >= bytes && block.bytes <= 2.1 * bytes);
    const block = fitting.sort((a, b) => a.bytes - b.bytes).at(0) ?? this.allocate(bytes);
    this.free = this.free.filter((other) => other !== block);
    const address = block.pointer + BigInt(gapBefore(block.pointer, this.alignment));
    return { address, release: () => void this.free.push(block) };
  }

  /** Gives the free ones back to the system. */
  trim(): void {
    if (this.free.length > 0) this.finish();
    for (const { pointer } of this.free.splice(0)) koffi.free(pointer);
  }

  /** With some room, so that an image or a buffer of the same data, with other padding, fits too. */
  private allocate(wanted: number): Block {
    this.trim();
    const bytes = wanted + 2 ** 20;
    return { pointer: koffi.alloc('uint8', bytes + this.alignment) as bigint, bytes };
  }
}
