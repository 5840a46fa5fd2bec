import { writeRepeated, type Fill } from '../../arrays/fill.ts';
import { Mismatches } from '../../arrays/mismatch/mismatches.ts';
import { hash32 } from '../../arrays/random.ts';
import type { ArraySpec, Checked, DeviceArrays } from '../../plan/workload.ts';

/** A prime, so that no two tiles hold the same words. */
const PERIOD = 262139;

let table: { words: Uint32Array; sumsBefore: Uint32Array } | undefined;

/** Random words that repeat, so that a gigabyte fills at the speed of a copy and any stretch has a known sum. */
function wordTable(): NonNullable<typeof table> {
  if (table) return table;
  const words = Uint32Array.from({ length: PERIOD }, (_, at) => hash32(at, 11));
  const sumsBefore = new Uint32Array(PERIOD + 1);
  words.forEach((word, at) => (sumsBefore[at + 1] = sumsBefore[at] + word));
  return (table = { words, sumsBefore });
}

export function randomWords(count: number): ArraySpec {
  const write: Fill['write'] = (chunk, first) => writeRepeated(wordTable().words, chunk, first);
  return { type: 'uint', shape: [count], use: 'in', fill: { key: 'random words', write } };
}

function sumBefore(word: number): number {
  const { sumsBefore } = wordTable();
  return Math.imul(Math.floor(word / PERIOD), sumsBefore[PERIOD]) + sumsBefore[word % PERIOD];
}

/** Teams of work-items take the tiles in turn. A team's sums must add up to its tile's, modulo 2^32. */
export interface Tiling {
  tiles: number;
  tileWords: number;
  teams: number;
  teamSize: number;
  /** How often a team reads each word. */
  times: number;
}

export function sumsArray({ teams, teamSize }: Tiling): ArraySpec {
  return { type: 'uint', shape: [teams * teamSize], use: 'out' };
}

export function checkTiles(arrays: DeviceArrays, { tiles, tileWords, teams, teamSize, times }: Tiling): Checked {
  const totals = new Uint32Array(teams);
  arrays.scan('sums', (chunk, first) => {
    for (let i = 0; i < chunk.length; i++) totals[Math.floor((first + i) / teamSize)] += chunk[i];
  });
  const mismatches = new Mismatches('tile', teams);
  totals.forEach((total, team) => {
    const start = (team % tiles) * tileWords;
    const expected = Math.imul(times, sumBefore(start + tileWords) - sumBefore(start)) >>> 0;
    if (total !== expected) mismatches.add(team, expected, total);
  });
  mismatches.throwIfAny('Each is the sum of the words that one tile holds.');
  return { metrics: {} };
}
