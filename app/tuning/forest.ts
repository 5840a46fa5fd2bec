import type { Point } from './cluster.ts';
import type { Random } from './random.ts';

const TREES = 24;
/** Splits drawn at each node, of which the best is kept. */
const SPLITS_TRIED = 6;

/** Splits by `<=` suit a tile size. Splits by `==` suit an unordered choice, or one size that fits the hardware. */
interface Split {
  member: number;
  place: number;
  isEquality: boolean;
}

type Tree = number | { split: Split; yes: Tree; no: Tree };

function passes({ member, place, isEquality }: Split, point: Point): boolean {
  return isEquality ? point[member] === place : point[member] <= place;
}

/** Extremely randomised trees: they take cliffs, interactions and unordered values as they come, with no scaling. */
export class Forest {
  private readonly points: Point[];
  private readonly scores: number[];
  private readonly random: Random;
  private readonly trees: Tree[];

  constructor(points: Point[], scores: number[], random: Random) {
    this.points = points;
    this.scores = scores;
    this.random = random;
    this.trees = Array.from({ length: TREES }, () => this.grow([...points.keys()]));
  }

  /** The trees' disagreement stands for how little is known around the point. */
  predict(point: Point): { mean: number; spread: number } {
    let [sum, squares] = [0, 0];
    for (let node of this.trees) {
      while (typeof node !== 'number') node = passes(node.split, point) ? node.yes : node.no;
      sum += node;
      squares += node * node;
    }
    const mean = sum / TREES;
    return { mean, spread: Math.sqrt(Math.max(0, squares / TREES - mean * mean)) };
  }

  private grow(rows: number[]): Tree {
    let total = 0;
    for (const row of rows) total += this.scores[row];
    const split = rows.length > 1 ? this.bestSplit(rows, total) : null;
    if (!split) return total / rows.length;
    const yes: number[] = [];
    const no: number[] = [];
    for (const row of rows) (passes(split, this.points[row]) ? yes : no).push(row);
    return { split, yes: this.grow(yes), no: this.grow(no) };
  }

  private bestSplit(rows: number[], total: number): Split | null {
    let best: Split | null = null;
    let bestGain = -Infinity;
    for (let tries = Math.min(SPLITS_TRIED, rows.length - 1); tries > 0; tries--) {
      const split = this.drawSplit(rows);
      if (!split) continue;
      let [count, sum] = [0, 0];
      for (const row of rows) {
        if (!passes(split, this.points[row])) continue;
        count++;
        sum += this.scores[row];
      }
      const gain = (sum * sum) / count + (total - sum) ** 2 / (rows.length - count);
      if (gain > bestGain) [best, bestGain] = [split, gain];
    }
    return best;
  }

  /** A random split that separates two of the rows, so that neither side is empty. */
  private drawSplit(rows: number[]): Split | null {
    const { random, points } = this;
    const first = random.below(rows.length);
    const a = points[rows[first]];
    const b = points[rows[(first + 1 + random.below(rows.length - 1)) % rows.length]];
    let [member, differing] = [-1, 0];
    for (let at = 0; at < a.length; at++) if (a[at] !== b[at] && random.below(++differing) === 0) member = at;
    if (member < 0) return null;
    if (random.below(3) === 0) return { member, place: a[member], isEquality: true };
    const place = Math.min(a[member], b[member]) + random.below(Math.abs(a[member] - b[member]));
    return { member, place, isEquality: false };
  }
}
