// The work-groups that a captured experiment lists.
import type { Launch } from '../messages.ts';

/** By rank, likeliest first. No device that matters refuses 256 work-items. */
const USUAL = [
  [[64], [128], [256], [32], [16], [8]],
  [
    [16, 16],
    [32, 8],
    [64, 1],
    [8, 8],
    [32, 4],
    [16, 4],
    [32, 1],
    [4, 4],
    [8, 1],
  ],
  [
    [8, 8, 4],
    [32, 4, 1],
    [64, 1, 1],
    [4, 4, 4],
    [8, 8, 1],
    [4, 4, 1],
  ],
];
const MOST_OTHERS = 3;

export type Group = number | string;

const spelt = (sizes: number[]): Group => (sizes.length > 1 ? sizes.join('x') : sizes[0]);

function largestDivisor(of: number, most: number): number {
  while (of % most !== 0) most--;
  return most;
}

/** The program's own, and others that divide the launch. */
export function groupsFor({ global, local }: Pick<Launch, 'global' | 'local'>): { own: Group; others: Group[] } {
  const own = local ? spelt(local) : 'auto';
  const usual = USUAL[global.length - 1];
  const fitting = usual.filter((sizes) => sizes.every((size, axis) => global[axis] % size === 0));
  // For odd sizes, the nearest that divide them.
  const nearest = usual.map((sizes) => sizes.map((size, axis) => largestDivisor(global[axis], size)));
  const candidates = [...fitting, ...nearest].map(spelt);
  return { own, others: [...new Set(candidates)].filter((group) => group !== own).slice(0, MOST_OTHERS) };
}
