// The log of one launch: a header, and for each work-item of the sampled groups its counts and its first events.
// kernels/explain/log.h writes it.
import { hash32 } from '../arrays/random.ts';
import { Unsupported } from '../model/errors.ts';
import { sum } from '../model/lists.ts';
import { clamp } from '../model/numbers.ts';
import { range } from '../plan/code.ts';
import type { Site } from './sites.ts';

/** 64 MiB. */
export const LOG_WORDS = 2 ** 24;
export const SPACES = [undefined, 'global', 'constant', 'local'] as const;
/** In a count of operations, those in double lie above those in float. */
export const DOUBLE_SHIFT = 16;
export const EVENT_WORDS = 4;

const MAX_SLOTS = 258;
const HEADER = {
  LAST_GROUP: 0,
  STRATUM_BITS: 1,
  GROUP_SIZE: 2,
  ITEM_WORDS: 3,
  CAPACITY: 4,
  RUN_BITS: 5,
  THINNED_CAPACITY: 6,
  CHOSEN: 7,
  THINNING: 7 + MAX_SLOTS,
};
const ITEM = { LENGTH: 0, OWN_TURN: 1, DROPPED_BARRIER: 2, COUNTS: 3 };
const [SHORTEST_RUN_BITS, LONGEST_RUN_BITS] = [2, 4];
/** Enough for a rare kind of group, such as one at an edge, to count about as it should. */
const SAMPLED_ITEMS = 2 ** 14;
const FIRST_CAPACITY = 160;
const [LEAST_CAPACITY, MAX_CAPACITY] = [32, 2 ** 14];
const LEAST_SLOTS = 5;
/** Past either, the time to build the copy matters more than the time to run it. */
const LARGE = { barriers: 4, sites: 150 };

/** The constants of kernels/explain, for a program with these sites. */
export function logMacros(sites: Site[]): string {
  const [siteCount, barriers] = [sites.length, sites.filter(({ kind }) => kind === 'barrier').length];
  const IS_LARGE = Number(barriers > LARGE.barriers || siteCount > LARGE.sites);
  const spaces = Object.fromEntries(SPACES.flatMap((space, code) => (space ? [[space.toUpperCase(), code]] : [])));
  const sizes = { ITEMS: HEADER.THINNING + siteCount, EVENTS: ITEM.COUNTS + siteCount, MAX_SLOTS, LOG_WORDS };
  const all = { ...HEADER, ...ITEM, ...spaces, ...sizes, DOUBLE_SHIFT, IS_LARGE };
  return Object.entries(all)
    .map(([name, value]) => `#define WEIR_${name} ${value}`)
    .join('\n');
}

export interface LaunchSize {
  groups: number;
  groupSize: number;
  siteCount: number;
  /** How much of the log it may use. */
  words: number;
}

/** A group in the sample, and how many it stands for. */
interface Slot {
  group: number;
  weight: number;
}

/** The first and the last group, which are often special, and one from each stretch of those between. */
function slotsOf(groups: number, stratumBits: number): (Slot | null)[] {
  const length = 2 ** stratumBits;
  const strata = range(Math.ceil(groups / length)).map((at): Slot | null => {
    const [from, to] = [Math.max(1, at * length), Math.min(groups - 1, (at + 1) * length)];
    return to > from ? { group: from + ((hash32(at, groups) >>> 0) % (to - from)), weight: to - from } : null;
  });
  return [{ group: 0, weight: 1 }, groups > 1 ? { group: groups - 1, weight: 1 } : null, ...strata];
}

/** Which groups are recorded, and how much of each. */
export class Layout {
  readonly size: LaunchSize;
  readonly slots: (Slot | null)[];
  /** The events that a work-item has room for. */
  readonly capacity: number;
  private readonly stratumBits: number;
  private readonly itemWords: number;
  private readonly thinning: Uint32Array;
  /** For the events of sites that are not thinned. */
  private reserved = 0;
  private runBits = LONGEST_RUN_BITS;

  /** `counts` are the most that a work-item passed each site, where an earlier launch had too little room. */
  constructor(size: LaunchSize, counts?: number[]) {
    const { groups, groupSize, siteCount } = size;
    const [words, fixed] = [size.words - HEADER.THINNING - siteCount, ITEM.COUNTS + siteCount];
    const wanted = counts ? sum(counts) : FIRST_CAPACITY;
    // Reading a log takes time by its requests, of which a narrow group makes more for each event.
    const room = words * Math.min(1, groupSize / 16);
    const fitting = Math.min((counts ? room / 2 : room) / (fixed + EVENT_WORDS * wanted), SAMPLED_ITEMS) / groupSize;
    const strata = Math.floor(clamp(fitting, LEAST_SLOTS, MAX_SLOTS)) - 2;
    this.size = size;
    this.stratumBits = Math.max(0, Math.ceil(Math.log2(groups / strata)));
    this.slots = slotsOf(groups, this.stratumBits);
    const each = Math.floor((room / (this.slots.length * groupSize) - fixed) / EVENT_WORDS);
    if (each < LEAST_CAPACITY)
      throw new Unsupported('Its work-groups are too large for the log, with so many statements.');
    this.capacity = Math.min(each, counts ? wanted : MAX_CAPACITY, MAX_CAPACITY);
    this.itemWords = fixed + EVENT_WORDS * this.capacity;
    this.thinning = new Uint32Array(siteCount);
    if (counts && wanted > this.capacity) this.thin(counts);
  }

  get words(): number {
    return this.itemAt(this.slots.length, 0);
  }

  get isThinned(): boolean {
    return this.thinning.some(Boolean);
  }

  header(): Uint32Array {
    const header = new Uint32Array(this.itemAt(0, 0));
    header[HEADER.LAST_GROUP] = this.size.groups - 1;
    header[HEADER.STRATUM_BITS] = this.stratumBits;
    header[HEADER.GROUP_SIZE] = this.size.groupSize;
    header[HEADER.ITEM_WORDS] = this.itemWords;
    header[HEADER.CAPACITY] = this.capacity;
    header[HEADER.THINNED_CAPACITY] = this.capacity - this.reserved;
    header[HEADER.RUN_BITS] = this.runBits;
    header.set(
      this.slots.map((slot) => (slot ? slot.group + 1 : 0)),
      HEADER.CHOSEN,
    );
    header.set(this.thinning, HEADER.THINNING);
    return header;
  }

  /** By site. */
  countsOf(log: Uint32Array, slot: number, member: number): Uint32Array {
    const start = this.itemAt(slot, member) + ITEM.COUNTS;
    return log.subarray(start, start + this.size.siteCount);
  }

  eventsOf(log: Uint32Array, slot: number, member: number): Uint32Array {
    const item = this.itemAt(slot, member);
    const start = item + ITEM.COUNTS + this.size.siteCount;
    return log.subarray(start, start + EVENT_WORDS * Math.min(this.capacity, log[item + ITEM.LENGTH]));
  }

  private itemAt(slot: number, member: number): number {
    return HEADER.THINNING + this.size.siteCount + (slot * this.size.groupSize + member) * this.itemWords;
  }

  /** Keeps every second, fourth, ... run of turns at the most frequent sites, until the rest fits with room to spare. */
  private thin(counts: number[]): void {
    const keptOf = (count: number, most: number): number =>
      count / 2 ** Math.max(0, Math.ceil(Math.log2(count / most)));
    let most = this.capacity;
    while (most > 1 && sum(counts, (count) => count && keptOf(count, most)) > 0.6 * this.capacity) most *= 0.8;
    // With only a few runs, chance would decide whether a site is seen at all.
    this.runBits = clamp(Math.floor(Math.log2(most / 8)), SHORTEST_RUN_BITS, LONGEST_RUN_BITS);
    counts.forEach((count, site) => (this.thinning[site] = count && count / keptOf(count, most) - 1));
    this.reserved = Math.min(
      this.capacity / 4,
      sum(counts, (count) => (count <= most ? count : 0)),
    );
  }
}
