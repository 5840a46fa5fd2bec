import { elementBytes } from '../../arrays/elements.ts';
import type { Device } from '../../model/devices/device.ts';
import { Unsupported } from '../../model/errors.ts';
import { shapeOf } from '../../model/workloads/axes.ts';
import { isImageLayout, RANKS } from '../../model/workloads/layouts.ts';
import type { AxisValues, Params } from '../../model/workloads/workload.ts';
import { requireImages, requireImageWrites3d, requireType } from '../../plan/features.ts';
import { requireGroup, shapeWithRank } from '../../plan/groups.ts';
import { defineFlags, kernelSource } from '../../plan/source.ts';
import { guessedSpeeds } from '../../plan/speeds.ts';
import type { Estimate, Recipe, Workload } from '../../plan/workload.ts';
import { lengthBeyondCache } from '../defaults.ts';
import { texelsOf } from './domain.ts';
import { streamInfo, type StreamParams } from './info.ts';
import { planStream } from './plan.ts';
import { streamStudy } from './study.ts';
import { autoGroup, autoItems } from './tuning.ts';

function defaults(devices: Device[], quick: boolean): AxisValues {
  return {
    op: ['triad'],
    type: quick ? ['float'] : ['float', 'double'],
    n: [lengthBeyondCache(devices, { least: 2 ** 24, caches: 2, arrays: 6 })],
    layout: quick ? ['buffer', 'image2d'] : ['buffer', 'buffer2d', 'image2d', 'image3d'],
    width: [1, 4],
    access: ['pointer'],
    store: ['plain', 'streaming'],
    group: ['auto'],
    items: ['auto'],
  };
}

function estimate(given: Params, device: Device): Estimate {
  const params = given as StreamParams;
  const bytes = 3 * params.n * elementBytes(params.type);
  const isCpu = device.kind === 'cpu';
  const texels = (params.n / params.width) * texelsOf(params).texels;
  const emulatedImages = isCpu && isImageLayout(params.layout) ? (texels * 15e-9) / device.computeUnits : 0;
  return { sample: bytes / guessedSpeeds(device).bytesPerSecond + emulatedImages, data: bytes * 0.6e-9 };
}

function requireFeatures({ op, type, layout, group }: StreamParams, device: Device): void {
  requireType(type, device);
  if (isImageLayout(layout)) requireImages(device);
  if (layout === 'image3d' && op !== 'dot') requireImageWrites3d(device);
  if (op === 'dot' && group === 'driver') {
    throw new Unsupported('A reduction must know its work-group size, so the driver cannot choose it.');
  }
}

function prepare(given: Params, device: Device): Recipe {
  const params = given as StreamParams;
  const { op, type, layout, width } = params;
  requireFeatures(params, device);

  const isChosen = params.group !== 'auto' && params.group !== 'driver';
  const group = shapeWithRank(isChosen ? shapeOf(params.group) : autoGroup(params, device), RANKS[layout]);
  if (isChosen) requireGroup(group, device);
  const items = params.items === 'auto' ? autoItems(params, device) : params.items;

  const isImage = isImageLayout(layout);
  const { channels, texels } = texelsOf(params);
  const layoutMacros: Record<string, number | boolean> = isImage
    ? { CHANNELS: channels, TEXELS: texels }
    : { VLOADN: params.access === 'vloadn', STREAMING: params.store === 'streaming' };
  const storage = isImage ? ['texels.cl', 'stream/image.cl'] : ['stream/buffer.cl'];
  return {
    source: kernelSource('real.cl', 'stream/common.cl', ...storage, `stream/${op === 'dot' ? 'dot' : 'map'}.cl`),
    options: defineFlags({
      [op.toUpperCase()]: true,
      DOUBLE: type === 'double',
      WIDTH: width,
      RANK: RANKS[layout],
      ITEMS: items,
      ADJACENT: device.kind === 'cpu',
      ...layoutMacros,
    }),
    plan: (built) => planStream(params, group, items, device, built),
  };
}

export const stream: Workload = { info: streamInfo, defaults, estimate, prepare, study: streamStudy };
