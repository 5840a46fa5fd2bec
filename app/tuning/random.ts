import { hash32 } from '../arrays/random.ts';

/** Seeded draws. Each stream of a seed stands alone, so a step of a search can be redone without those before it. */
export class Random {
  private readonly key: number;
  private draws = 0;

  constructor(seed: number, stream = 0) {
    this.key = hash32(stream, hash32(seed, 1));
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    return (hash32(hash32(this.draws++, 1) ^ this.key, 2) >>> 0) / 2 ** 32;
  }

  below(count: number): number {
    return Math.floor(this.fraction() * count);
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  shuffled<T>(items: readonly T[]): T[] {
    const order = [...items];
    for (let last = order.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [order[last], order[other]] = [order[other], order[last]];
    }
    return order;
  }
}
