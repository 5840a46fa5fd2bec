import type { ElementArray } from '../../arrays/elements.ts';
import { cover, type Bounded, type Contents } from './contents.ts';
import type { Machine, Slots } from './machine.ts';

/** The scalars after a fork that are compared to tell which way a device took. */
const LOOKAHEAD = 256;
const MAX_FORKS = 2 ** 16;

/** Scalars in the order in which they are pushed. */
interface Run {
  values: number[];
  errors: number[];
}

/** An invocation whose number of pushes turns on rounding has a run for each number. Certain pushes follow it. */
interface Stretch {
  ways: Run[];
  after: Run;
}

const emptyRun = (): Run => ({ values: [], errors: [] });

/** Collects what one launch pushes to a `vout`, in the order of the invocations. */
export class Pushes {
  private readonly contents: Contents;
  private readonly count: Contents;
  private readonly mostScalars: number;
  private paths: Run[] = [];
  private stretches: Stretch[] = [];
  /** The scalars pushed so far, at least and at most. */
  private least = 0;
  private most = 0;

  constructor(contents: Contents, count: Contents, limit = Infinity) {
    this.contents = contents;
    this.count = count;
    this.mostScalars = limit * contents.lanes;
  }

  start(): void {
    this.stretches = [{ ways: [emptyRun()], after: emptyRun() }];
    this.least = this.most = 0;
  }

  startPath(): void {
    this.paths.push(emptyRun());
  }

  push(machine: Machine, slots: Slots): void {
    const { values, errors } = this.paths[this.paths.length - 1];
    if (values.length >= this.mostScalars) return;
    for (const slot of slots) {
      values.push(machine.values[slot]);
      errors.push(machine.errors[slot]);
    }
  }

  endInvocation(isDecided: boolean): void {
    const { stretches } = this;
    const ways = this.paths.length === 1 ? this.paths : merged(this.paths);
    this.paths = [];
    if (!isDecided || stretches.length > MAX_FORKS) this.most = Infinity;
    if (this.most === Infinity) return;
    const [lengths, hasRoom] = [ways.map(({ values }) => values.length), this.least < this.contents.values.length];
    this.least += Math.min(...lengths);
    this.most += Math.max(...lengths);
    if (!hasRoom) return;
    if (ways.length > 1) return void stretches.push({ ways, after: emptyRun() });
    const { after } = stretches[stretches.length - 1];
    for (let at = 0; at < lengths[0]; at++) {
      after.values.push(ways[0].values[at]);
      after.errors.push(ways[0].errors[at]);
    }
  }

  end(): void {
    const { contents, stretches, least, most } = this;
    const [before, count] = [contents.forWriting(), this.count.forWriting()];
    const laid = (actual?: ElementArray): Bounded => laidOut(stretches, before, most, actual);
    Object.assign(contents, laid(), { aligned: stretches.length > 1 ? laid : null });
    count.values[0] = (least + (most < Infinity ? most : least)) / 2 / contents.lanes;
    count.errors[0] = (most - least) / 2 / contents.lanes;
  }
}

/** One run for each length, whose bounds cover all the paths of that length. */
function merged(paths: Run[]): Run[] {
  return [...Map.groupBy(paths, ({ values }) => values.length).values()].map(([first, ...others]) => {
    for (const other of others) other.values.forEach((value, at) => cover(first, at, value, other.errors[at]));
    return first;
  });
}

/** The way that fits most of what the device wrote from `start` on. Null where two fit equally. */
function wayTaken({ ways, after }: Stretch, actual: ElementArray, start: number): Run | null {
  const span = Math.min(...ways.map(({ values }) => values.length)) + Math.min(LOOKAHEAD, after.values.length);
  const misses = ways.map((way) => {
    let count = 0;
    for (let at = 0; at < span && start + at < actual.length; at++) {
      const [{ values, errors }, index] = at < way.values.length ? [way, at] : [after, at - way.values.length];
      if (Math.abs(actual[start + at] - values[index]) > 2 * errors[index]) count++;
    }
    return count;
  });
  const [best, ...ties] = ways.filter((_, at) => misses[at] === Math.min(...misses));
  return ties.length > 0 ? null : best;
}

/** The stream with the pushes over what it held. From a fork that cannot be followed up to `most`, nothing is known. */
function laidOut(stretches: Stretch[], before: Bounded, most: number, actual?: ElementArray): Bounded {
  const [values, errors] = [before.values.slice(), before.errors.slice()];
  let at = 0;
  for (const stretch of stretches) {
    const way = stretch.ways.length === 1 ? stretch.ways[0] : actual && wayTaken(stretch, actual, at);
    if (!way) return { values, errors: errors.fill(Infinity, at, most) };
    for (const run of [way, stretch.after]) {
      for (let index = 0; index < run.values.length && at < values.length; index++, at++) {
        values[at] = run.values[index];
        errors[at] = run.errors[index];
      }
    }
  }
  return { values, errors: most < Infinity ? errors : errors.fill(Infinity, at) };
}
