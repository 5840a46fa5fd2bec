import { cover, type Bounded, type Contents } from './contents.ts';
import { decode, type Scales } from './fixed.ts';
import type { Machine, Slots } from './machine.ts';

/** Rivals are the values that racing invocations wrote to one scalar. Beyond this many, only their range is kept. */
const MAX_RIVALS = 2 ** 22;

/** Pairs of a value and its error, for each scalar of an element, by the element's index. */
type Writes = Map<number, number[]>;

/** Collects one launch's scattered writes. Of two invocations that write one element, either may win. */
export class Scatter {
  private readonly contents: Contents;
  private paths: Writes[] = [];
  private next: Bounded = { values: new Float64Array(), errors: new Float64Array() };
  private rivals = new Map<number, number[]>();
  private rivalCount = 0;
  /** For each element, the invocation that last wrote and read it, counted from 1. Several readers are -1. */
  private writers = new Int32Array();
  private readers: Int32Array | null = null;
  private invocation = 0;
  private isUnknown = false;
  private isRehearsal = false;

  constructor(contents: Contents) {
    this.contents = contents;
  }

  start(): void {
    const { values, errors } = this.contents.forWriting();
    this.next = { values: values.slice(), errors: errors.slice() };
    this.writers = new Int32Array(values.length / this.contents.lanes);
    [this.rivals, this.readers, this.rivalCount, this.invocation, this.isUnknown] = [
      new Map<number, number[]>(),
      null,
      0,
      1,
      false,
    ];
  }

  startPath(): void {
    this.paths.push(new Map());
  }

  /** Leaves no trace of an invocation that will be run again. */
  rehearse(invoke: () => boolean): boolean {
    this.isRehearsal = true;
    const isDecided = invoke();
    [this.paths, this.isRehearsal] = [[], false];
    return isDecided;
  }

  write(x: number, y: number, z: number, { values, errors }: Machine, slots: Slots): void {
    const [width, height, depth] = this.contents.extent;
    if (x < 0 || y < 0 || z < 0 || x >= width || y >= height || z >= depth) return;
    const pairs: number[] = [];
    for (const slot of slots) pairs.push(values[slot], errors[slot]);
    this.paths[this.paths.length - 1].set((z * height + y) * width + x, pairs);
  }

  load(element: number, machine: Machine, slots: Slots, scales: Scales): void {
    const readers = (this.readers ??= new Int32Array(this.writers.length));
    if (!this.isRehearsal)
      readers[element] = readers[element] === 0 || readers[element] === this.invocation ? this.invocation : -1;
    const own = this.paths[this.paths.length - 1].get(element);
    if (!own) return this.contents.load(element, machine, slots, scales);
    slots.forEach((slot, lane) => ([machine.values[slot], machine.errors[slot]] = own.slice(2 * lane)));
    decode(machine, slots, scales);
  }

  endInvocation(isDecided: boolean): void {
    const { paths, contents, writers } = this;
    this.isUnknown ||= !isDecided;
    for (const path of paths) {
      for (const [element, pairs] of path) {
        // An element that only some paths write may also keep its old value.
        const isSure = writers[element] === 0 && (paths.length === 1 || paths.every((other) => other.has(element)));
        for (let lane = 0; lane < contents.lanes; lane++)
          this.put(element * contents.lanes + lane, pairs[2 * lane], pairs[2 * lane + 1], isSure);
        writers[element] = writers[element] === 0 || writers[element] === this.invocation ? this.invocation : -1;
      }
    }
    this.paths = [];
    this.invocation++;
  }

  end(): void {
    const { contents, next, writers } = this;
    // An element that one invocation reads and another writes is a race, whose outcome could spread anywhere.
    const isRace = this.readers?.some(
      (reader, at) => reader !== 0 && writers[at] !== 0 && (reader < 0 || reader !== writers[at]),
    );
    if (this.isUnknown || isRace) next.errors.fill(Infinity);
    Object.assign(contents, next, {
      rivals: this.isUnknown || isRace || this.rivalCount > MAX_RIVALS ? null : this.rivals,
    });
  }

  private put(at: number, value: number, error: number, isSure: boolean): void {
    const { next, rivals } = this;
    if (isSure) {
      next.values[at] = value;
      next.errors[at] = error;
      return;
    }
    if (++this.rivalCount <= MAX_RIVALS) {
      if (!rivals.has(at)) rivals.set(at, [next.values[at], next.errors[at]]);
      rivals.get(at)?.push(value, error);
    }
    cover(next, at, value, error);
  }
}
