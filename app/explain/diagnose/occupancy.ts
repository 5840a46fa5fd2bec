// Whether a launch gives the device enough work-items at once to hide its waits.
import { roundUp } from '../../arrays/elements.ts';
import { formatBytes, plural } from '../../model/format.ts';
import { sum } from '../../model/lists.ts';
import type { ExplainedKernel } from '../../model/results/explanation.ts';
import { amountOf, formatPart } from '../../present/explanation/words.ts';
import type { Hardware } from '../hardware.ts';
import type { Cause } from './cause.ts';
import type { Costs } from './costs.ts';

/** Registers are handed out in eights. */
const REGISTER_STEP = 8;
/** More seldom hides any more. */
const ENOUGH = 0.5;
/** On a card that Weir has not seen, only so few work-items, each with so much to do, are surely too few. */
const SURELY_SMALL = { items: 2048, instructions: 200 };

export function occupancyOf(
  { groupSize, registers, localBytes }: Pick<ExplainedKernel, 'groupSize' | 'registers' | 'localBytes'>,
  { residency, width }: Hardware,
): ExplainedKernel['occupancy'] {
  if (!residency) return null;
  const warps = Math.ceil(groupSize / width);
  const limits = [
    ['group-size', Math.min(residency.groups, residency.warps / warps)],
    ['registers', residency.registers / (roundUp(registers ?? 0, REGISTER_STEP) * width * warps)],
    ['local-memory', residency.localBytes / localBytes],
  ] as const;
  const [limit, groups] = limits.toSorted((a, b) => Math.floor(a[1]) - Math.floor(b[1]) || 0)[0];
  const share = Math.min(1, (Math.max(1, Math.floor(groups)) * groupSize) / (residency.warps * width));
  return { share, limit: share > 0.9 ? 'none' : limit };
}

function smallGrid({ observed, hardware, isCpu }: Costs, isOwn: boolean): Cause | undefined {
  const { groups, groupSize, items } = observed;
  const { computeUnits, residency, width } = hardware;
  const wanted = residency ? (computeUnits * residency.warps * width * ENOUGH) / 4 : 0;
  const filled = Math.min(groups / computeUnits, (groups * groupSize) / wanted);
  const each =
    (sum(observed.work, ({ counts }) => counts.instructions) +
      sum(observed.accesses, ({ counts }) => counts.executions)) /
    items;
  const isSure = groups * groupSize <= SURELY_SMALL.items && each >= SURELY_SMALL.instructions;
  if (filled > 0.5 || (!isOwn && !isSure)) return undefined;
  const units = isOwn
    ? `this device has ${plural(computeUnits, isCpu ? 'core' : 'compute unit')}`
    : `such a device has ${isCpu ? 'many cores' : 'dozens of compute units'}`;
  const wants = isCpu ? '' : ', each wanting hundreds of work-items';
  return {
    kind: 'small-grid',
    place: observed,
    share: 1 - filled,
    isGuess: !isOwn,
    text: `The launch of ${observed.name} has ${amountOf(groups, 'work-group')} of ${groupSize}, and ${units}${wants}.${isOwn ? '' : ' Only its size can tell what this costs, so it is listed last.'}`,
    remedy: 'Split the work more finely: more work-groups, with less for each work-item to do.',
  };
}

function lowOccupancy({ observed, kernel, cycles }: Costs, unexplained: number | null): Cause | undefined {
  const { occupancy, groupSize, registers, localBytes } = kernel;
  if (!occupancy || occupancy.limit === 'none') return undefined;
  const { share: held, limit } = occupancy;
  const isTiny = limit === 'group-size';
  // Well-tuned kernels often trade occupancy for registers. It is a fault only where the time is not otherwise accounted for.
  const isLow = held <= 0.25 || (unexplained !== null && held <= (isTiny ? ENOUGH : 1 / 3));
  const waitsForMemory = (cycles.memory ?? 0) > (cycles.instructions ?? 0);
  if (!isLow || (!isTiny && (unexplained ?? 1) < (waitsForMemory ? 0.25 : 0.5))) return undefined;
  const [cause, remedy] = {
    'group-size': [`Work-groups of ${groupSize}`, 'Use work-groups of 128 or 256.'],
    registers: [
      `${registers} registers for each work-item`,
      'Keep fewer values alive at once, or bound the registers with the size of the work-group.',
    ],
    'local-memory': [
      `${formatBytes(localBytes)} of local memory for each group of ${groupSize}`,
      'Use less local memory, or share it among more work-items.',
    ],
  }[limit];
  const array = observed.arrays
    .filter(({ space }) => space === 'local')
    .sort((a, b) => b.bytes - a.bytes)
    .at(0);
  return {
    kind: 'low-occupancy',
    place: (limit === 'local-memory' && array) || observed,
    share:
      unexplained === null
        ? 0.6 * (1 - held / ENOUGH)
        : Math.max(isTiny ? 1 - held / ENOUGH : 0, Math.min(1 - held, unexplained)),
    leastShare: 0.25,
    text: `${cause} let a compute unit hold only ${formatPart(held)} of the work-items that it could, too few to hide its waits.`,
    remedy,
  };
}

/** `unexplained` is the part of the measured time in which even the busiest part of the hardware was idle; null where it ran on other hardware. */
export function occupancyCauses(costs: Costs, unexplained: number | null): Cause[] {
  const cause = smallGrid(costs, unexplained !== null) ?? lowOccupancy(costs, unexplained);
  return cause ? [cause] : [];
}
