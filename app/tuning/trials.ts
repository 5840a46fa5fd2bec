import type { Point } from './cluster.ts';

export interface Trial {
  point: Point;
  /** Seconds or joules. Null where the case failed. */
  cost: number | null;
}

/** What a search has tried so far, in order. */
export class Trials {
  readonly all: Trial[] = [];
  private readonly keys = new Set<string>();

  add(trial: Trial): void {
    this.all.push(trial);
    this.keys.add(trial.point.join());
  }

  has(point: Point): boolean {
    return this.keys.has(point.join());
  }
}
