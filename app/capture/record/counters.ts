// The file in which all of a program's processes count their commands, as `struct counter` of the layer.
import { readFileSync, writeFileSync } from 'node:fs';
import type { Tally } from '../../model/capture.ts';

export const [TRANSFERS, BUILDS, FIRST_KERNEL] = [0, 1, 2];
export const MAX_KERNELS = 20_000;
const COUNTER_BYTES = 16;

/** Written in full: a full disk under a sparse file would kill the program that maps it. */
export function createCounters(path: string): void {
  writeFileSync(path, Buffer.alloc((FIRST_KERNEL + MAX_KERNELS) * COUNTER_BYTES));
}

export function readCounters(path: string): (id: number) => Tally {
  const bytes = readFileSync(path);
  const word = (at: number): number => Number(bytes.readBigUInt64LE(at));
  return (id) => ({ count: word(id * COUNTER_BYTES), seconds: word(id * COUNTER_BYTES + 8) / 1e9 });
}
