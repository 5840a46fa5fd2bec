import { isPowerOfTwo } from '../model/workloads/value-lists.ts';
import type { Effort, Point } from './cluster.ts';
import { Forest } from './forest.ts';
import type { Random } from './random.ts';
import type { Space } from './space.ts';
import type { Trial, Trials } from './trials.ts';

const LEADERS = 5;
const NEAR_CANDIDATES = 100;
const FAR_CANDIDATES = 60;
const CANDIDATE_EFFORT = 20_000;
/** Keeps a step far cheaper than a build, however long the search. */
const MAX_TRAINING_TRIALS = 400;
/** The weight of the forest's uncertainty in a candidate's score. It cycles, so steps refine and explore in turn. */
const OPTIMISM = [0.5, 2, 1, 3];

/** Changes one or more dimensions, half the time to an adjacent value and otherwise to a random one. */
export function neighbourOf(space: Space, from: Point, random: Random, effort: Effort): Point | null {
  let point: Point | null = from;
  do {
    const member = random.below(space.dimensions.length);
    const count = space.dimensions[member].values.length;
    const step = random.below(2) === 0 ? random.pick([1, count - 1]) : 1 + random.below(count - 1);
    point = space.moved(point, member, (point[member] + step) % count, random, effort);
  } while (point && random.below(2) === 0);
  return point;
}

/** Hardware favours powers of two, which order alone hides: 64 is often more like 128 than like 48. */
function featuresOf({ dimensions }: Space, point: Point): Point {
  const flags = dimensions.map(({ values }, member) => Number(isPowerOfTwo(values[point[member]] ?? '')));
  return [...point, ...flags];
}

/** The score is the speed over the best speed, squared, so that the fit favours fast points. A failure scores 0. */
function fit(space: Space, ranked: Trial[], random: Random): Forest {
  const half = MAX_TRAINING_TRIALS / 2;
  const training = [...ranked.slice(0, half), ...random.shuffled(ranked.slice(half)).slice(0, half)];
  const best = ranked[0].cost ?? 0;
  const points = training.map(({ point }) => featuresOf(space, point));
  const scores = training.map(({ cost }) => (cost === null ? 0 : (best / cost) ** 2));
  return new Forest(points, scores, random);
}

/** The most promising of some untried points near the best trials and at random. Null if there is none. */
export function mostPromising(space: Space, trials: Trials, random: Random): Point | null {
  const costOf = ({ cost }: Trial): number => cost ?? Number.MAX_VALUE;
  const ranked = trials.all.toSorted((a, b) => costOf(a) - costOf(b));
  const leaders = ranked.slice(0, LEADERS).filter(({ cost }) => cost !== null);
  if (leaders.length === 0) return null;

  const [near, far] = [{ left: CANDIDATE_EFFORT }, { left: CANDIDATE_EFFORT }];
  const candidates = [
    ...Array.from({ length: NEAR_CANDIDATES }, () => neighbourOf(space, random.pick(leaders).point, random, near)),
    ...Array.from({ length: FAR_CANDIDATES }, () => space.draw(random, far)),
  ];
  const forest = fit(space, ranked, random);
  const optimism = OPTIMISM[trials.all.length % OPTIMISM.length];
  let best: Point | null = null;
  let bestPromise = -Infinity;
  for (const point of candidates) {
    if (!point || trials.has(point)) continue;
    const { mean, spread } = forest.predict(featuresOf(space, point));
    const promise = mean + optimism * spread;
    if (promise > bestPromise) [best, bestPromise] = [point, promise];
  }
  return best;
}
