// What a trace finds: how far the work-items go into each array, and what they do there.
import { cached } from '../../model/lists.ts';
import { combine, isPointer, scalar, type Pointer, type Value } from './traced-values.ts';

/** What the work-items did with one pointer parameter. */
export interface Reach {
  /** The byte after the last that was touched. */
  end: number;
  /** The same for each work-item that touched it, by its place among those that were followed. */
  ends: number[];
  isRead?: boolean;
  isWritten?: boolean;
  isAtomic?: boolean;
  /** Data chose an index. */
  isIndirect?: boolean;
  isReadBeforeStart?: boolean;
}

export interface Trace {
  reach: Map<string, Reach>;
  /** An index lay outside a `__local` array of the kernel's own. */
  overflows: boolean;
  /** A loop was left early, so the reach may be too short. */
  isCut: boolean;
  steps: number;
}

export type Use = 'isRead' | 'isWritten' | 'isAtomic';

interface Access {
  pointer: Pointer;
  use: Use;
  /** Of elements. */
  count: number;
  /** The work-item's place among those that are followed. */
  item: number;
  /** False in a branch that may not be taken. */
  isCertain: boolean;
}

export function noteAccess(trace: Trace, { pointer, use, count, item, isCertain }: Access): void {
  const { parameter, at, sizes, bounds } = pointer;
  const end = at + count * sizes[0];
  if (bounds && isCertain && (at < bounds[0] || end > bounds[1])) trace.overflows = true;
  if (parameter === null) return;
  const reach = cached(trace.reach, parameter, (): Reach => ({ end: 0, ends: [] }));
  reach[use] = true;
  // Unsigned arithmetic has wrapped round where an index is this large.
  if (Number.isNaN(end)) reach.isIndirect = true;
  else if (at < 0 || at >= 2 ** 32) reach.isReadBeforeStart ||= isCertain && use === 'isRead';
  else {
    reach.end = Math.max(reach.end, end);
    reach.ends[item] = Math.max(reach.ends[item] ?? 0, end);
  }
}

/** What a built-in function does with its pointers. One that is not known is taken to read them. */
export function accessesOf(name: string, args: Value[]): [pointer: Value, use: Use, count?: number][] {
  if (!args.some(isPointer)) return [];
  const [, move, width] = /^v(load|store)a?(?:_half)?(\d*)/.exec(name) ?? [];
  if (move && args.length > 1) {
    const [index, pointer, count] = [scalar(args[args.length - 2]), args[args.length - 1], Number(width || 1)];
    return [[combine('+', pointer, index * count), move === 'load' ? 'isRead' : 'isWritten', count]];
  }
  if (name === 'async_work_group_copy')
    return [
      [args[0], 'isWritten', scalar(args[2])],
      [args[1], 'isRead', scalar(args[2])],
    ];
  return args.map((arg) => [arg, name.startsWith('atom') ? 'isAtomic' : 'isRead']);
}
