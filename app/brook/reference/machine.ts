/** A step of a compiled body. It returns BREAK, CONTINUE or RETURN to leave its block. */
export type Step = () => number | void;
export const [BREAK, CONTINUE, RETURN] = [1, 2, 3];

/** Where the scalars of a value are kept. */
export type Slots = number[];

/** The invocation does something undefined, or has too many branches that depend on rounding. */
class Undecided extends Error {}

/** The reference would take too long, or too much memory. */
export class TooLarge extends Error {}

const MAX_SLOTS = 2 ** 20;
const MAX_DECISIONS = 16;
const MAX_PATHS = 64;
const MAX_PATH_WORK = 2e8;
const UNDECIDED = new Undecided();

/** Each slot holds a value, and a bound on how far a correct device's may be from it. */
export class Machine {
  readonly values = new Float64Array(MAX_SLOTS);
  readonly errors = new Float64Array(MAX_SLOTS);
  /** Sums and products may be taken in another order than the one written. */
  readonly mayReorder: boolean;
  /** Steps taken so far. */
  work = 0;
  private steps: Step[] = [];
  private used = 0;
  private workLimit = 0;
  private decisions = 0;
  /** A bit for each decision that is to go the other way. */
  private turned = 0;

  constructor(mayReorder: boolean) {
    this.mayReorder = mayReorder;
  }

  slot(value = 0): number {
    if (this.used === MAX_SLOTS) throw new TooLarge();
    this.values[this.used] = value;
    return this.used++;
  }

  slots(count: number): Slots {
    return Array.from({ length: count }, () => this.slot());
  }

  add(step: Step): void {
    this.steps.push(step);
  }

  /** Collects the steps that `compile` adds into one step. */
  block(compile: () => void): Step {
    const [outer, steps] = [this.steps, [] as Step[]];
    this.steps = steps;
    compile();
    this.steps = outer;
    return () => {
      this.work += steps.length + 1;
      for (let at = 0; at < steps.length; at++) {
        const signal = steps[at]();
        if (signal) return signal;
      }
      return 0;
    };
  }

  copy(from: Slots, to: Slots): void {
    const { values, errors } = this;
    const overlaps = from.some((slot, at) => to.slice(0, at).includes(slot));
    (overlaps ? this.held(from) : from).forEach((source, at) => {
      const target = to[at];
      this.add(() => {
        values[target] = values[source];
        errors[target] = errors[source];
      });
    });
  }

  held(slots: Slots): Slots {
    const copy = this.slots(slots.length);
    this.copy(slots, copy);
    return copy;
  }

  giveUp(): never {
    throw UNDECIDED;
  }

  /** Gives up on a loop that runs too long: on a path that no device takes, it may be endless. */
  requireProgress(): void {
    if (this.work > this.workLimit) this.giveUp();
  }

  /** The outcome, on the current path, of a comparison that rounding could make either true or false. */
  decide(likely: boolean): boolean {
    if (this.decisions === MAX_DECISIONS) this.giveUp();
    return (this.turned >> this.decisions++) & 1 ? !likely : likely;
  }

  /** Runs `path` once for each way that its decisions can go. False where that is not possible. */
  explore(path: (isFirst: boolean) => void): boolean {
    this.turned = 0;
    this.workLimit = this.work + MAX_PATH_WORK;
    try {
      for (let count = 0; count < MAX_PATHS; count++) {
        this.decisions = 0;
        path(count === 0);
        let last = this.decisions - 1;
        while (last >= 0 && (this.turned >> last) & 1) last--;
        if (last < 0) return true;
        this.turned = (this.turned & ((1 << last) - 1)) | (1 << last);
      }
    } catch (error) {
      if (!(error instanceof Undecided)) throw error;
    }
    return false;
  }
}
