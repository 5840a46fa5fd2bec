import type { Device } from '../../model/devices/device.ts';
import { LAYOUTS } from '../../model/workloads/layouts.ts';
import type { AxisValues } from '../../model/workloads/workload.ts';
import { lengthBeyondCache } from '../defaults.ts';

const [ROW, SQUARE] = [256, '16x16'];

/** The cases that answer the workload's questions. Every pattern in every layout would take minutes on a CPU. */
export function parts(quick: boolean): AxisValues[] {
  const flat = { layout: ['buffer'], group: [ROW] };
  if (quick) {
    return [
      { pattern: ['stream', 'gather', 'scatter', 'strided'], ...flat },
      { pattern: ['transpose'], layout: ['buffer2d', 'tiled'], group: [ROW, SQUARE] },
      { pattern: ['transpose'], layout: ['image2d'], group: [SQUARE] },
    ];
  }
  return [
    { pattern: ['stream', 'gather', 'scatter', 'strided', 'random', 'stencil3d'], ...flat },
    { pattern: ['transpose', 'stencil2d'], layout: ['buffer2d', 'tiled'], group: [ROW, SQUARE] },
    { pattern: ['stream', 'random', 'transpose', 'stencil2d'], layout: ['image2d'], group: [SQUARE] },
    { pattern: ['stream', 'transpose'], layout: ['folded'], group: [ROW] },
    { pattern: ['stencil3d'], layout: ['image3d'], group: [SQUARE] },
  ];
}

export function defaults(devices: Device[], quick: boolean): AxisValues {
  return {
    pattern: [...new Set(parts(quick).flatMap(({ pattern }) => pattern))],
    order: ['sorted', 'shuffled'],
    stride: quick ? [1, 2, 8, 32] : [1, 2, 4, 8, 16, 32, 64],
    type: ['float'],
    n: [lengthBeyondCache(devices, { least: 2 ** 22, caches: 1, arrays: 4 })],
    layout: LAYOUTS.filter((layout) => parts(quick).some((part) => part.layout.includes(layout))),
    group: [ROW, SQUARE],
  };
}
