import type { Strategy } from '../model/results/tuning.ts';
import { mostPromising, neighbourOf } from './adaptive.ts';
import type { Point } from './cluster.ts';
import { Random } from './random.ts';
import type { Space } from './space.ts';
import { Trials } from './trials.ts';

/** Random cases that an adaptive search takes before it trusts a model. */
const OPENING_CASES = 12;

/** Values tried for one draw. The first draws get more, since there is no known point to start from yet. */
const FIRST_DRAW_EFFORT = 10_000_000;
const DRAW_EFFORT = 100_000;
const WANDER_STEPS = 20;

/**
 * Chooses the next point from the seed and the trials alone. So a search resumes by being told its earlier
 * trials, and goes on as if it had never stopped.
 */
export class Search {
  readonly trials = new Trials();
  private readonly space: Space;
  private readonly strategy: Strategy;
  private readonly seed: number;
  private firstUntried = 0;

  constructor(space: Space, strategy: Strategy, seed: number) {
    this.space = space;
    this.strategy = strategy;
    this.seed = seed;
  }

  /** Never a point that was tried. Null when it finds no other. */
  next(): Point | null {
    const { space, trials, strategy } = this;
    const count = trials.all.length;
    if (count >= (space.size ?? Infinity)) return null;
    // Without `expect`, the first case is the reference for the others, so it is the one that the user listed first.
    const first = count === 0 ? space.first() : null;
    if (first) return first;
    if (strategy === 'exhaustive') return this.nextInOrder();
    const random = new Random(this.seed, count);
    const chosen = strategy === 'adaptive' && count >= OPENING_CASES ? mostPromising(space, trials, random) : null;
    return chosen ?? this.drawUntried(random) ?? this.wander(random);
  }

  /** The points after `next`, as far as they do not depend on what the trials find. */
  foresee(next: Point, most: number): Point[] {
    const copy = new Search(this.space, this.strategy, this.seed);
    for (const trial of this.trials.all) copy.trials.add(trial);
    const known = Math.min(this.space.size ?? Infinity, this.strategy === 'adaptive' ? OPENING_CASES : Infinity);
    const points: Point[] = [];
    for (let point: Point | null = next; point && points.length < most;) {
      copy.trials.add({ point, cost: null });
      point = copy.trials.all.length < known ? copy.next() : null;
      if (point) points.push(point);
    }
    return points;
  }

  private nextInOrder(): Point {
    while (this.trials.has(this.space.at(this.firstUntried))) this.firstUntried++;
    return this.space.at(this.firstUntried);
  }

  /** This ends: a counted space is known to hold an untried point, and any other runs out of effort. */
  private drawUntried(random: Random): Point | null {
    const effort = { left: this.trials.all.length <= 1 ? FIRST_DRAW_EFFORT : DRAW_EFFORT };
    for (;;) {
      const point = this.space.draw(random, effort);
      if (!point || !this.trials.has(point)) return point;
    }
  }

  /** Where allowed points are too rare to hit, they can still be reached from one another. */
  private wander(random: Random): Point | null {
    if (this.trials.all.length === 0) return null;
    const effort = { left: FIRST_DRAW_EFFORT / 10 };
    while (effort.left > 0) {
      let { point } = random.pick(this.trials.all);
      for (let step = 0; step < WANDER_STEPS; step++) point = neighbourOf(this.space, point, random, effort) ?? point;
      if (!this.trials.has(point)) return point;
    }
    return null;
  }
}
