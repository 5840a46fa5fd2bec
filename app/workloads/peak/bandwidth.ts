import { scalar } from '../../arrays/elements.ts';
import type { Device } from '../../model/devices/device.ts';
import { Unsupported } from '../../model/errors.ts';
import { requireImageFits, requireImages } from '../../plan/features.ts';
import { clampGroup } from '../../plan/groups.ts';
import { defineFlags, kernelSource } from '../../plan/source.ts';
import { fastUnitsOf, slowdownOf } from '../../plan/speeds.ts';
import type { Plan, Recipe, Step } from '../../plan/workload.ts';
import type { PeakParams } from './info.ts';
import { workingSet } from './sizes.ts';
import { checkTiles, randomWords, sumsArray, type Tiling } from './tiles.ts';

/** The least that a compute unit reads in a sample, so that launch overhead is negligible. */
const BYTES_PER_UNIT = { cpu: 2 ** 29, other: 2 ** 25 };

/** The most work-items that a GPU's compute unit holds at once. */
const RESIDENT_ITEMS = 2048;

const LOCAL_TILE_BYTES = 2 ** 14;

function recipe(file: string, macros: Record<string, number>, plan: Recipe['plan']): Recipe {
  return {
    source: kernelSource('peak/common.cl', `peak/${file}.cl`),
    options: defineFlags({ SCALAR: 'uint', ...macros }),
    plan,
  };
}

/** Only reads count. The sums that are written are at most a sixtieth as much. */
function planReads({ test }: PeakParams, tiling: Tiling, step: Step): Plan {
  return {
    arrays: { data: randomWords(tiling.tiles * tiling.tileWords), sums: sumsArray(tiling) },
    steps: [step],
    bytes: 4 * tiling.tileWords * tiling.teams * tiling.times,
    ignoresCache: test === 'cache' || test === 'local',
    check: (arrays) => checkTiles(arrays, tiling),
  };
}

/** How often one launch reads the buffer. */
function passesOver(bytes: number, itemBytes: number, { test, size }: PeakParams, device: Device): number {
  const isCpu = device.kind === 'cpu';
  const inHand = device.computeUnits * (isCpu ? 1 : RESIDENT_ITEMS) * itemBytes;
  // Two passes that ran side by side would share lines in the cache.
  if (test === 'global' && size === 'auto' && inHand > 0.6 * bytes) return 1;
  return Math.ceil((fastUnitsOf(device) * BYTES_PER_UNIT[isCpu ? 'cpu' : 'other']) / bytes);
}

export function prepareBuffer(params: PeakParams, device: Device): Recipe {
  const { test, width } = params;
  const isCpu = device.kind === 'cpu';
  // On a CPU a group is one work-item that reads long runs; on a GPU neighbours read neighbouring elements.
  const itemWords = isCpu ? 2 ** 16 : test === 'cache' ? 128 : 512;
  const streams = isCpu ? 4 : 16 / width;
  return recipe('buffer', { WIDTH: width, STREAMS: streams, READS: itemWords / width / streams }, (built) => {
    const local = clampGroup([isCpu ? 1 : 256], built.maxGroupSize('read_buffer'), device);
    const [teamSize] = local;
    const tileWords = teamSize * itemWords;
    const tiles = Math.ceil(workingSet(params, device) / 4 / tileWords);
    const teams = tiles * passesOver(4 * tileWords * tiles, 4 * itemWords, params, device);
    const args = ['data', 'sums', scalar('uint', tiles)];
    return planReads(
      params,
      { tiles, tileWords, teams, teamSize, times: 1 },
      { kernel: 'read_buffer', args, global: [teams * teamSize], local },
    );
  });
}

export function prepareLocal(params: PeakParams, device: Device): Recipe {
  const { width } = params;
  if (device.localMemoryBytes < LOCAL_TILE_BYTES)
    throw new Unsupported('This device has under 16 KiB of local memory.');
  const isCpu = device.kind === 'cpu';
  const tileWords = LOCAL_TILE_BYTES / 4;
  const itemWords = tileWords * (isCpu ? (128 * width) / slowdownOf(device) : 1);
  return recipe('local', { WIDTH: width, SPAN: tileWords / width / 4, ROUNDS: itemWords / width / 4 }, (built) => {
    const local = clampGroup([isCpu ? 1 : 256], built.maxGroupSize('read_local'), device);
    const [teamSize] = local;
    const [tiles, teams] = [16, Math.ceil(fastUnitsOf(device)) * (isCpu ? 32 : 96)];
    const args = ['data', 'sums', scalar('uint', tiles), scalar('uint', teamSize)];
    return planReads(
      params,
      { tiles, tileWords, teams, teamSize, times: (teamSize * itemWords) / tileWords },
      { kernel: 'read_local', args, global: [teams * teamSize], local },
    );
  });
}

export function prepareImage(params: PeakParams, device: Device): Recipe {
  requireImages(device);
  const reads = 16;
  return recipe('image', { WIDTH: 4, READS: reads }, (built) => {
    const local = clampGroup(device.kind === 'cpu' ? [64, 1] : [16, 16], built.maxGroupSize('read_texels'), device);
    const texels = workingSet(params, device) / 16;
    const [columns, bandRows] = [2 ** Math.ceil(Math.log2(texels) / 2), local[1] * reads];
    const bands = Math.ceil(texels / columns / bandRows);
    const extent = [columns, bands * bandRows];
    requireImageFits(extent, device);
    const plan = planReads(
      params,
      { tiles: bands, tileWords: 4 * columns * bandRows, teams: bands, teamSize: columns * local[1], times: 1 },
      { kernel: 'read_texels', args: ['data', 'sums'], global: [columns, bands * local[1]], local },
    );
    plan.arrays.data.image = { extent, channels: 4, channelType: 'uint' };
    return plan;
  });
}
