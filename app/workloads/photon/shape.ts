import type { Device } from '../../model/devices/device.ts';
import { unlessAuto } from '../../plan/axes.ts';
import { requireGroup } from '../../plan/groups.ts';
import { slowdownOf } from '../../plan/speeds.ts';
import { LANES, type PhotonParams } from './info.ts';

/** Enough for a CPU's compiler to vectorise across work-items. */
const CPU_GROUP = 16;
const GPU_GROUP = 256;
const GPU_ITEMS = 2048;
const GPU_COPIES = 16;

/** Steps on one compute unit in one launch: a few milliseconds, and tens on a device or in a variant that is far slower. */
const LAUNCH_STEPS = { cpu: 2 ** 17, gpu: 2 ** 20 };

/** Keeps the saving and loading of photons a small part of a launch. */
const MIN_STEPS = 16;

export interface Shape {
  lanes: number;
  group: number;
  /** Work-items in all. */
  items: number;
  copies: number;
  /** The steps that each lane takes in one launch. */
  steps: number;
}

export function shapeFor(params: PhotonParams, device: Device): Shape {
  const isCpu = device.kind === 'cpu';
  const lanes = LANES[params.vector];
  const usualGroup = isCpu ? (lanes > 1 ? 1 : CPU_GROUP) : Math.min(GPU_GROUP, GPU_ITEMS / lanes);
  const group = unlessAuto(params.group, Math.min(device.maxGroupSize, usualGroup));
  requireGroup([group], device);
  const groupsInUnit = Math.ceil(unlessAuto(params.items, isCpu ? 1 : GPU_ITEMS / lanes) / group);
  const groups = groupsInUnit * device.computeUnits;
  // On a GPU a packet spills out of the registers, which makes its steps several times slower.
  const launchSteps = (isCpu ? LAUNCH_STEPS.cpu : LAUNCH_STEPS.gpu / lanes) / slowdownOf(device);
  return {
    lanes,
    group,
    items: groups * group,
    copies: Math.min(groups, unlessAuto(params.copies, isCpu ? device.computeUnits : GPU_COPIES)),
    steps: Math.max(MIN_STEPS, Math.round(launchSteps / (groupsInUnit * group * lanes))),
  };
}
