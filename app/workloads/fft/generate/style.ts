import { elementBytes, type Real } from '../../../arrays/elements.ts';
import { isEmulated, type Device } from '../../../model/devices/device.ts';
import type { Axis, AxisValue } from '../../../model/workloads/workload.ts';
import { unlessAuto, variant } from '../../../plan/axes.ts';
import { cooperativeWriter } from './cooperative.ts';
import type { Lines, LineWriter, Style } from './lines.ts';
import { serialWriter } from './serial.ts';

export type StyleParams = {
  type: Real;
  plan: 'auto' | Style['plan'];
  width: 'auto' | number;
  points: 'auto' | number;
  tile: 'auto' | number;
};

const automatic = (choices: AxisValue[], isAdvanced = false) => ({ choices: ['auto', ...choices], isAdvanced });

/** The choices that every workload built on these transforms offers. */
export const STYLE_AXES: Axis[] = [
  variant(
    'plan',
    'Plan',
    'cooperative shares a line across a work-group, for GPUs; serial gives it to one work-item, for CPUs.',
    automatic(['cooperative', 'serial']),
  ),
  variant(
    'width',
    'Vector width',
    'Lines that a work-item handles side by side, in vector lanes.',
    automatic([1, 2, 4, 8]),
  ),
  variant(
    'points',
    'Points per item',
    'Points that a work-item of a cooperative plan holds in registers.',
    automatic([4, 8, 16, 32], true),
  ),
  variant(
    'tile',
    'Tile',
    'Points that a work-group of a cooperative plan holds; a quarter of that on the contiguous axis.',
    automatic([1024, 2048, 4096, 8192], true),
  ),
];

export const STYLE_DEFAULTS = { plan: ['auto'], width: ['auto'], points: ['auto'], tile: ['auto'] };

export function styleOf(params: StyleParams, device: Device): Style {
  const { type } = params;
  const plan = params.plan === 'auto' ? (device.kind === 'cpu' ? 'serial' : 'cooperative') : params.plan;
  // An emulator fills its vectors with work-items, and takes minutes to compile vectors of vectors.
  const hasLanes = plan === 'serial' && device.kind === 'cpu' && !isEmulated(device);
  return {
    plan,
    type,
    lanes: unlessAuto(params.width, hasLanes ? 32 / elementBytes(type) : 1),
    points: params.points,
    tilePoints: unlessAuto(params.tile, 4096),
    // Enough to hide the memory's latency, and a small share of any card's cache.
    prefetchBytes: 8192 * device.computeUnits,
    // Some compilers keep a little local memory for themselves.
    localBytes: device.localMemoryBytes - 256,
    // NVIDIA and AMD both stop a built kernel at 256, whatever the device allows.
    maxGroupSize: Math.min(device.maxGroupSize, device.maxGroupShape[0], 256),
  };
}

export function lineWriter(lines: Lines, style: Style): LineWriter {
  return style.plan === 'serial' ? serialWriter(lines, style) : cooperativeWriter(lines, style);
}
