// The interpreter cannot pause an invocation at a barrier. Instead it runs each member of a group from its start up to
// the first barrier, then each up to the second, and so on, and keeps what the shared arrays held at each.
import { cached } from '../../model/lists.ts';
import { clamp } from '../../model/numbers.ts';
import type { Variable } from '../tree.ts';
import { cover } from './contents.ts';
import { TooLarge, type Machine, type Slots } from './machine.ts';

/** Each further barrier repeats all the work before it. */
const MAX_BARRIERS = 256;
const SEVERAL = -1;

interface Cell {
  values: number[];
  errors: number[];
  writer: number;
}

/** The writes between two barriers, by the element's number among all shared arrays. */
type Phase = Map<number, Cell>;

export class Group {
  /** Holds the running invocation's place in its group. */
  readonly member: number;
  private readonly machine: Machine;
  private readonly size: number;
  private readonly starts = new Map<Variable, number>();
  private length = 0;
  private first = -1;
  private phases: Phase[] = [];
  private isUnknown = false;
  private isRehearsing = false;
  /** Of the running path: the barriers that it has passed, and its writes since the last. */
  private passed = 0;
  private own: Phase = new Map();

  constructor(machine: Machine, size: number) {
    this.machine = machine;
    this.size = size;
    this.member = machine.slot();
  }

  /** Forgets the last group, whose inputs may have changed since. */
  start(): void {
    this.first = -1;
  }

  startPath(): void {
    if (this.isUnknown) this.machine.giveUp();
    this.passed = 0;
    this.own = new Map();
  }

  /** False where a rehearsal has reached the barrier that it is for. */
  passBarrier(): boolean {
    if (this.passed === this.phases.length && this.isRehearsing) {
      this.passed++;
      return false;
    }
    this.passed++;
    this.own = new Map();
    return true;
  }

  write(array: Variable, index: number, slots: Slots): void {
    const { values, errors } = this.machine;
    if (index < 0 || index >= (array.extents[0] ?? 1)) return;
    const cell = { values: slots.map((slot) => values[slot]), errors: slots.map((slot) => errors[slot]) };
    this.own.set(this.keyOf(array, index), { ...cell, writer: values[this.member] });
  }

  /** Gives up on an element that nobody has written, or that another member writes with no barrier between. */
  load(array: Variable, index: number, slots: Slots, isWhole: boolean[]): void {
    const { machine, phases, passed } = this;
    const key = this.keyOf(array, clamp(index, 0, (array.extents[0] ?? 1) - 1));
    const rival = phases.at(passed)?.get(key);
    let cell = this.own.get(key);
    for (let phase = passed - 1; !cell && phase >= 0; phase--) cell = phases[phase].get(key);
    if (!cell || (rival && rival.writer !== machine.values[this.member])) return machine.giveUp();
    for (let lane = 0; lane < slots.length; lane++) {
      if (cell.errors[lane] > 0 && isWhole[lane]) machine.giveUp();
      machine.values[slots[lane]] = cell.values[lane];
      machine.errors[slots[lane]] = cell.errors[lane];
    }
  }

  /** Makes ready to run this element. `rehearse` runs another with no effect on outputs, and says if it was decided. */
  enter(element: number, rehearse: (element: number, afterPath: () => void) => boolean): void {
    const first = element - (element % this.size);
    if (first !== this.first) {
      [this.first, this.phases, this.isUnknown, this.isRehearsing] = [first, [], false, true];
      while (this.rehearsePhase(rehearse)) if (this.phases.length > MAX_BARRIERS) throw new TooLarge();
      this.isRehearsing = false;
    }
    this.machine.values[this.member] = element - first;
  }

  /** Whether a barrier ends the phase. If only some members reach it, nothing is known of the group. */
  private rehearsePhase(rehearse: Parameters<Group['enter']>[1]): boolean {
    const [phase, endings] = [new Map() as Phase, new Set<number>()];
    for (let member = 0; member < this.size && !this.isUnknown; member++) {
      const paths: Phase[] = [];
      this.machine.values[this.member] = member;
      this.isUnknown = !rehearse(this.first + member, () => {
        paths.push(this.own);
        endings.add(this.passed);
      });
      for (const [key, cell] of paths.flatMap((path) => [...path])) {
        const known = cached(phase, key, () => cell);
        if (known.writer !== member) known.writer = SEVERAL;
        // What only some paths write may or may not be there.
        const isSure = paths.every((path) => path.has(key));
        cell.values.forEach((value, lane) => cover(known, lane, value, isSure ? cell.errors[lane] : Infinity));
      }
    }
    this.isUnknown ||= endings.size > 1;
    return !this.isUnknown && endings.has(this.phases.push(phase));
  }

  private keyOf(array: Variable, index: number): number {
    return cached(this.starts, array, () => (this.length += array.extents[0] ?? 1)) - 1 - index;
  }
}
