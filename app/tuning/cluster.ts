import type { AxisValue, Params } from '../model/workloads/workload.ts';

export interface Dimension {
  id: string;
  /** `undefined` stands for an axis that does not apply. */
  values: (AxisValue | undefined)[];
}

/** For each dimension, the index of its value. */
export type Point = number[];

export interface Condition {
  /** The axes that `holds` reads, so that it can be tested as soon as they have values. */
  axes: readonly string[];
  holds(params: Params): boolean;
}

/** A budget: how many more values backtracking may try. */
export interface Effort {
  left: number;
}

export function assign(params: Params, { id, values }: Dimension, place: number): void {
  const value = values[place];
  if (value === undefined) delete params[id];
  else params[id] = value;
}

/** Dimensions that conditions tie together. Clusters are independent of each other, so their counts multiply. */
export class Cluster {
  /** Indexes of dimensions, in the order that lets conditions be asked soonest. */
  readonly members: number[];
  private readonly dimensions: Dimension[];
  private readonly params: Params;
  private readonly checksAt: Condition[][];

  constructor(dimensions: Dimension[], members: number[], conditions: Condition[], fixed: Params) {
    this.dimensions = dimensions;
    this.params = { ...fixed };
    const reads = conditions.map(({ axes }) => members.filter((member) => axes.includes(dimensions[member].id)));
    const order = new Set<number>();
    for (let open = reads; open.length > 0; open = open.filter((read) => read.some((member) => !order.has(member)))) {
      const missing = open.map((read) => read.filter((member) => !order.has(member)));
      for (const member of missing.reduce((a, b) => (b.length < a.length ? b : a))) order.add(member);
    }
    this.members = [...new Set([...order, ...members])];
    const depths = reads.map((read) => Math.max(...read.map((member) => this.members.indexOf(member))));
    this.checksAt = this.members.map((_, depth) => conditions.filter((_, at) => depths[at] === depth));
  }

  /**
   * Backtracks through the allowed values of its members, writing them into `point`. True as soon as `found`
   * says so; false when there are no more, or when the effort is spent.
   */
  walk(point: Point, placesOf: (member: number) => number[], effort: Effort, found = (): boolean => true): boolean {
    const descend = (depth: number): boolean => {
      if (depth === this.members.length) return found();
      const member = this.members[depth];
      for (const place of placesOf(member)) {
        if (effort.left-- <= 0) return false;
        point[member] = place;
        assign(this.params, this.dimensions[member], place);
        if (this.checksAt[depth].every((check) => check.holds(this.params)) && descend(depth + 1)) return true;
      }
      return false;
    };
    return descend(0);
  }
}

export function clustersOf(dimensions: Dimension[], conditions: Condition[], fixed: Params): Cluster[] {
  let groups = dimensions.map((_, member) => [member]);
  const touches = (group: number[], { axes }: Condition): boolean =>
    group.some((member) => axes.includes(dimensions[member].id));
  for (const condition of conditions) {
    const joined = groups.filter((group) => touches(group, condition));
    if (joined.length > 1) groups = [...groups.filter((group) => !joined.includes(group)), joined.flat()];
  }
  return groups.map((group) => {
    const own = conditions.filter((condition) => touches(group, condition));
    return new Cluster(dimensions, group, own, fixed);
  });
}
