import type { AxisValue, Params } from '../model/workloads/workload.ts';
import {
  assign,
  clustersOf,
  type Cluster,
  type Condition,
  type Dimension,
  type Effort,
  type Point,
} from './cluster.ts';
import type { Random } from './random.ts';

/** A cluster that takes more tries or has more rows than these is sampled by backtracking instead. */
const LISTING_EFFORT = 1_000_000;
const MAX_ROWS = 200_000;

/** Backtracking restarts after this many tries, or it could stay stuck below an early choice that allows nothing. */
const TRIES_PER_WALK = 300;

/** Numbers ascend, so that places side by side hold similar values. */
function inOrder(values: Dimension['values']): Dimension['values'] {
  const numbers = values.filter((value) => typeof value === 'number').sort((a, b) => a - b);
  return [...values.filter((value) => typeof value !== 'number'), ...numbers];
}

/** The configurations that some axes and conditions allow. It never holds their product. */
export class Space {
  readonly dimensions: Dimension[];
  /** Null where they are too many to count. */
  readonly size: number | null;
  private readonly fixed: Params = {};
  private readonly axes: Dimension[];
  private readonly places: number[][];
  private readonly clusters: Cluster[];
  /** Each cluster's allowed values, where it is small enough to list. */
  private readonly rows: (number[][] | null)[];

  constructor(axes: Dimension[], conditions: Condition[]) {
    this.axes = axes;
    for (const axis of axes) if (axis.values.length === 1) assign(this.fixed, axis, 0);
    this.dimensions = axes
      .filter(({ values }) => values.length > 1)
      .map(({ id, values }) => ({ id, values: inOrder(values) }));
    this.places = this.dimensions.map(({ values }) => [...values.keys()]);
    this.clusters = clustersOf(this.dimensions, conditions, this.fixed);
    this.rows = this.clusters.map((cluster) => this.list(cluster));

    const settled = conditions.filter(({ axes }) => !this.dimensions.some(({ id }) => axes.includes(id)));
    const isEmpty = !settled.every((each) => each.holds(this.fixed)) || this.rows.some((rows) => rows?.length === 0);
    const size = this.rows.reduce((product, rows) => product * (rows?.length ?? NaN), 1);
    this.size = isEmpty ? 0 : Number.isNaN(size) ? null : size;
  }

  paramsOf(point: Point): Params {
    const params = { ...this.fixed };
    this.dimensions.forEach((dimension, member) => assign(params, dimension, point[member]));
    return Object.fromEntries(
      this.axes.flatMap(({ id }): [string, AxisValue][] => (id in params ? [[id, params[id]]] : [])),
    );
  }

  pointOf(params: Params): Point {
    return this.dimensions.map(({ id, values }) => values.indexOf(params[id]));
  }

  /** The configuration with this number, from 0, in a space that has a size. */
  at(number: number): Point {
    const point: Point = this.dimensions.map(() => 0);
    let rest = number;
    for (let at = this.clusters.length - 1; at >= 0; at--) {
      const rows = this.rows[at];
      if (!rows) throw new Error('This space is too large to number.');
      this.clusters[at].members.forEach((member, column) => (point[member] = rows[rest % rows.length][column]));
      rest = Math.floor(rest / rows.length);
    }
    return point;
  }

  /** The first allowed configuration in the order that the values were given, if it is quickly found. */
  first(): Point | null {
    const point: Point = this.dimensions.map(() => 0);
    const asGiven = this.dimensions.map(({ id, values }) =>
      (this.axes.find((axis) => axis.id === id)?.values ?? []).map((value) => values.indexOf(value)),
    );
    const isFound = (cluster: Cluster): boolean => cluster.walk(point, (at) => asGiven[at], { left: LISTING_EFFORT });
    return this.size !== 0 && this.clusters.every(isFound) ? point : null;
  }

  /** Uniform where the space has a size. Null when the effort is spent. */
  draw(random: Random, effort: Effort): Point | null {
    if (this.size === 0) return null;
    const point: Point = this.dimensions.map(() => 0);
    for (const [at, cluster] of this.clusters.entries()) {
      const rows = this.rows[at];
      if (rows) random.pick(rows).forEach((place, column) => (point[cluster.members[column]] = place));
      else if (!this.drawByWalking(cluster, point, random, effort)) return null;
    }
    return point;
  }

  /** The point with one dimension moved, and others too where the conditions demand it. Null if none was found. */
  moved(from: Point, member: number, place: number, random: Random, effort: Effort): Point | null {
    const point = [...from];
    const placesOf = (other: number): number[] => {
      if (other === member) return [place];
      const side = random.fraction() - 0.5;
      const distance = (to: number): number => Math.abs(to - from[other] - side);
      return this.places[other].toSorted((a, b) => distance(a) - distance(b));
    };
    const cluster = this.clusters.find(({ members }) => members.includes(member));
    const stay = (other: number): number[] => [other === member ? place : from[other]];
    if (cluster?.walk(point, stay, effort)) return point;
    return cluster && this.walkBriefly(cluster, point, placesOf, effort) ? point : null;
  }

  private drawByWalking(cluster: Cluster, point: Point, random: Random, effort: Effort): boolean {
    while (effort.left > 0) {
      if (this.walkBriefly(cluster, point, (member) => random.shuffled(this.places[member]), effort)) return true;
    }
    return false;
  }

  private walkBriefly(cluster: Cluster, point: Point, placesOf: (member: number) => number[], effort: Effort): boolean {
    const tries = cluster.members.reduce((total, member) => total + this.places[member].length, TRIES_PER_WALK);
    const share = { left: tries };
    const isFound = cluster.walk(point, placesOf, share);
    effort.left -= tries - share.left;
    return isFound;
  }

  private list(cluster: Cluster): number[][] | null {
    const rows: number[][] = [];
    const point: Point = [];
    const effort = { left: LISTING_EFFORT };
    const isFull = (): boolean => rows.push(cluster.members.map((member) => point[member])) > MAX_ROWS;
    const wasCut = cluster.walk(point, (member) => this.places[member], effort, isFull);
    return wasCut || effort.left < 0 ? null : rows;
  }
}
