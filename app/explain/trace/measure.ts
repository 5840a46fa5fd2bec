// What one request costs the memory system. Addresses are a warp's, with NaN where a work-item takes no part.
import { sum } from '../../model/lists.ts';
import type { Access } from '../../model/results/explanation.ts';
import type { Hardware } from '../hardware.ts';
import { emptyMeasure, type Measure } from '../observation.ts';

const WORD_BYTES = 4;

/** Each once, rising. */
function distinct(addresses: number[]): number[] {
  const found: number[] = [];
  let isRising = true;
  for (const address of addresses) {
    const last = found.length > 0 ? found[found.length - 1] : -Infinity;
    if (Number.isNaN(address) || address === last) continue;
    isRising &&= address > last;
    found.push(address);
  }
  return isRising ? found : [...new Set(found)].sort((a, b) => a - b);
}

/** How many blocks of this size hold the bytes at these rising addresses. */
function blocksOf(rising: number[], bytes: number, size: number): number {
  let [count, last] = [0, -Infinity];
  for (const address of rising) {
    const [from, to] = [Math.floor(address / size), Math.floor((address + bytes - 1) / size)];
    count += to - Math.max(from - 1, last);
    last = to;
  }
  return count;
}

function alignedSectors(rising: number[], bytes: number, sectorBytes: number): number {
  let [count, start] = [0, 0];
  rising.forEach((address, at) => {
    if (rising[at + 1] <= address + bytes) return;
    count += Math.ceil((address + bytes - rising[start]) / sectorBytes);
    start = at + 1;
  });
  return count;
}

/** The most different words that one bank must give. Atomics on one word take turns too. */
function deepestBank(addresses: number[], bytes: number, banks: number, isAtomic: boolean): number {
  const words = addresses.map((address) => Math.floor(address / WORD_BYTES));
  const depths = new Array<number>(banks).fill(0);
  for (const word of isAtomic ? words.filter((each) => !Number.isNaN(each)) : distinct(words))
    for (let part = 0; part * WORD_BYTES < bytes; part++) depths[(((word + part) % banks) + banks) % banks]++;
  return Math.max(...depths);
}

/** Whether work-items share their addresses in pairs. */
function isPaired(addresses: number[]): boolean {
  const agree = (a: number, b = NaN): boolean => a === b || Number.isNaN(a + b);
  return [1, 2].some((bit) => addresses.every((address, lane) => agree(address, addresses[lane ^ bit])));
}

/** Wide values go in phases of as many work-items as the banks are wide. */
function measureBanks(addresses: number[], bytes: number, kind: Access['kind'], hardware: Hardware): Measure {
  const { banks, bankLanes, joinsPairedLoads } = hardware;
  const measure = { ...emptyMeasure(), requests: 1 };
  const lanes = Math.min(bankLanes, (banks * WORD_BYTES) / bytes);
  const depthOf = (some: number[]): number => deepestBank(some, bytes, banks, kind === 'atomic');
  for (let first = 0; first < addresses.length; first += 2 * lanes) {
    const both = addresses.slice(first, first + 2 * lanes);
    const mayJoin = joinsPairedLoads && kind === 'read' && lanes < bankLanes && isPaired(both);
    const depths = mayJoin && depthOf(both) === 1 ? [1] : [both.slice(0, lanes), both.slice(lanes)].map(depthOf);
    measure.wavefronts += sum(depths);
    measure.idealWavefronts += sum(depths, (depth) => Math.min(1, depth));
  }
  return measure;
}

export function measure(
  addresses: number[],
  bytes: number,
  { space, kind }: Pick<Access, 'space' | 'kind'>,
  hardware: Hardware,
): Measure {
  if (space === 'local' && hardware.banks > 0) return measureBanks(addresses, bytes, kind, hardware);
  const { sectorBytes, lineBytes, serialisesConstants } = hardware;
  const rising = distinct(addresses);
  const sectors = blocksOf(rising, bytes, sectorBytes);
  const isSerial = space === 'constant' && serialisesConstants;
  return {
    requests: 1,
    sectors,
    idealSectors: Math.ceil((rising.length * bytes) / sectorBytes),
    alignedSectors: Math.min(sectors, alignedSectors(rising, bytes, sectorBytes)),
    denseSectors: Math.ceil((addresses.length * bytes) / sectorBytes),
    lines: blocksOf(rising, bytes, lineBytes),
    wavefronts: isSerial ? rising.length : 0,
    idealWavefronts: isSerial ? 1 : 0,
  };
}

/** The distance that most neighbouring work-items have, or null where none is usual. */
export function strideOf(addresses: number[]): number | null {
  const lanes = [...addresses.keys()].filter((lane) => !Number.isNaN(addresses[lane]));
  const strides = lanes.slice(1).map((lane, at) => (addresses[lane] - addresses[lanes[at]]) / (lane - lanes[at]));
  const middle = strides.toSorted((a, b) => a - b).at(strides.length >> 1);
  return middle !== undefined && 3 * strides.filter((stride) => stride === middle).length >= 2 * strides.length
    ? middle
    : null;
}

/** The most work-items that have one address. */
export function collisionsOf(addresses: number[]): number {
  return Math.max(...distinct(addresses).map((address) => addresses.filter((each) => each === address).length));
}
