// How much a device keeps of other cases' arrays, which saves filling them again in each round.
import { OutOfMemory } from '../backends/backend.ts';
import type { Device } from '../model/devices/device.ts';
import type { ArrayPool } from './array-pool.ts';

/** Of the device's memory, for arrays that the next edit is likely to want. */
const IDLE_SHARE = 1 / 16;
const SHARE_OF_CARD = 1 / 4;
/** More would change where a CPU's arrays lie in its cache, and so their times. */
const BYTES_OF_HOST = 2 ** 22;

export class SpareRoom {
  private readonly pool: ArrayPool;
  private readonly device: Device;
  private isShort = false;

  constructor(pool: ArrayPool, device: Device) {
    this.pool = pool;
    this.device = device;
  }

  forRound(isEditing = false): void {
    const { kind, memoryBytes } = this.device;
    if (this.isShort) this.pool.spareBytes = 0;
    else if (kind !== 'cpu') this.pool.spareBytes = SHARE_OF_CARD * memoryBytes;
    else this.pool.spareBytes = isEditing ? IDLE_SHARE * memoryBytes : BYTES_OF_HOST;
  }

  /** The next run finds what remains still filled. */
  betweenRuns(): void {
    this.pool.spareBytes = Math.min(this.pool.spareBytes, IDLE_SHARE * this.device.memoryBytes);
    this.pool.provide({}, { fresh: false });
  }

  /** Other programs may leave no room for spare arrays. Then they go, and the work is tried once more. */
  yieldingTo<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof OutOfMemory) || this.isShort) throw error;
      this.isShort = true;
      this.pool.release();
      return work();
    }
  }
}
