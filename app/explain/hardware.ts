// The hardware that a trace is held against. docs/reference/explain.md names the makers' documents that the figures are from.
import { modelName, type Device } from '../model/devices/device.ts';
import type { ModelId } from '../model/results/explanation.ts';

const KIB = 1024;

/** What one compute unit can hold at once. */
export interface Residency {
  warps: number;
  groups: number;
  registers: number;
  localBytes: number;
}

/** What one compute unit does in a cycle. Only their ratios matter, and measured ceilings replace some. */
export interface Rates {
  memoryBytes: number;
  cacheBytes: number;
  /** Each is for a whole warp. */
  instructions: number;
  /** Multiply-adds, each for one work-item. */
  fp32: number;
  fp64: number;
}

export interface Hardware {
  id: ModelId;
  name: string;
  /** Work-items that issue an access together. */
  width: number;
  /** The least that memory moves. */
  sectorBytes: number;
  /** What the first cache looks up at once. */
  lineBytes: number;
  /** The most that one instruction moves for a work-item. */
  widestBytes: number;
  /** Of local memory, each 4 bytes wide, and how many work-items they serve together. */
  banks: number;
  bankLanes: number;
  /** Constant memory gives one address at a time. */
  serialisesConstants?: boolean;
  /** Two phases of a wide local load go as one, where work-items share their addresses in pairs and no bank is asked twice. */
  joinsPairedLoads?: boolean;
  residency: Residency | null;
  rates: Rates;
  /** Of a middling device, for when the case ran on none of this kind. */
  computeUnits: number;
}

const MODELS: Record<ModelId, Hardware> = {
  nvidia: {
    id: 'nvidia',
    name: 'an NVIDIA GPU',
    width: 32,
    sectorBytes: 32,
    lineBytes: 128,
    widestBytes: 16,
    banks: 32,
    bankLanes: 32,
    serialisesConstants: true,
    joinsPairedLoads: true,
    residency: { warps: 64, groups: 32, registers: 64 * KIB, localBytes: 164 * KIB },
    rates: { memoryBytes: 16, cacheBytes: 32, instructions: 4, fp32: 128, fp64: 2 },
    computeUnits: 48,
  },
  amd: {
    id: 'amd',
    name: 'an AMD GPU',
    width: 64,
    sectorBytes: 64,
    lineBytes: 64,
    widestBytes: 16,
    banks: 32,
    bankLanes: 32,
    residency: { warps: 32, groups: 32, registers: 128 * KIB, localBytes: 64 * KIB },
    rates: { memoryBytes: 10, cacheBytes: 32, instructions: 1, fp32: 64, fp64: 4 },
    computeUnits: 60,
  },
  intel: {
    id: 'intel',
    name: 'an Intel GPU',
    width: 16,
    sectorBytes: 64,
    lineBytes: 64,
    widestBytes: 16,
    banks: 16,
    bankLanes: 16,
    residency: { warps: 128, groups: 128, registers: 128 * KIB, localBytes: 128 * KIB },
    rates: { memoryBytes: 8, cacheBytes: 32, instructions: 8, fp32: 128, fp64: 4 },
    computeUnits: 32,
  },
  cpu: {
    id: 'cpu',
    name: 'a CPU',
    width: 16,
    sectorBytes: 64,
    lineBytes: 64,
    widestBytes: 64,
    banks: 0,
    bankLanes: 16,
    residency: null,
    rates: { memoryBytes: 6, cacheBytes: 16, instructions: 2, fp32: 32, fp64: 16 },
    computeUnits: 8,
  },
};

/** From each compute capability up to the next: warps, blocks and KiB of shared memory on a multiprocessor. */
const NVIDIA_RESIDENCY: [from: number, warps: number, groups: number, localKib: number][] = [
  [0, 64, 32, 96],
  [75, 32, 16, 64],
  [80, 64, 32, 164],
  [86, 48, 16, 100],
  [89, 48, 24, 100],
  [90, 64, 32, 228],
  [110, 48, 24, 100],
];

/** Null for a maker that Weir has no model of. */
export function ownModelOf({ kind, vendor }: Pick<Device, 'kind' | 'vendor'>): ModelId | null {
  if (kind === 'cpu') return 'cpu';
  return /nvidia/i.test(vendor)
    ? 'nvidia'
    : /amd|advanced micro/i.test(vendor)
      ? 'amd'
      : /intel/i.test(vendor)
        ? 'intel'
        : null;
}

/** Such as 90, from a CUDA device's version or the head of a PTX listing. */
export const capabilityIn = (text: string): number | undefined => Number(/\bsm_(\d+)/.exec(text)?.[1]) || undefined;

/** The model, fitted to the device where that is of its kind. */
export function hardwareOf(id: ModelId, device: Device, capability?: number): Hardware {
  const model = MODELS[id];
  if (ownModelOf(device) !== id) return model;
  // Intel's drivers count the vector engines, of which a core has eight or sixteen.
  const own = { ...model, computeUnits: id === 'intel' ? Math.ceil(device.computeUnits / 16) : device.computeUnits };
  const [, warps, groups, localKib] = NVIDIA_RESIDENCY.findLast(([from]) => from <= (capability ?? -1)) ?? [];
  if (id === 'nvidia' && warps && groups && localKib)
    return { ...own, residency: { warps, groups, registers: 64 * KIB, localBytes: localKib * KIB } };
  // RDNA runs compute kernels 32 wide.
  if (id === 'amd' && /gfx1\d{3}/.test(modelName(device)))
    return { ...own, width: 32, lineBytes: 128, rates: { ...own.rates, instructions: 2 } };
  return own;
}
