// The axes that every Brook experiment has.
import type { Variant } from '../../brook/emit/translate.ts';
import { WIDTHS } from '../../brook/tuning.ts';
import type { Device } from '../../model/devices/device.ts';
import { blaming, mistake } from '../../model/experiments/mistake.ts';
import { parseAxisValue, shapeOf } from '../../model/workloads/axes.ts';
import { LAYOUTS, type Layout } from '../../model/workloads/layouts.ts';
import type { Axis, AxisValues, Params } from '../../model/workloads/workload.ts';
import { variant } from '../../plan/axes.ts';
import type { Settings } from '../file/settings.ts';

export const BROOK_AXES: Axis[] = [
  variant('layout', 'Layout', 'How each stream is stored, and how its work-items are laid out.', {
    choices: [...LAYOUTS],
  }),
  variant(
    'width',
    'Vector width',
    'Neighbouring elements for each work-item, loaded and stored as one vector where that is possible.',
    { choices: ['auto', ...WIDTHS] },
  ),
  variant(
    'group',
    'Work-group',
    'Its shape, x first, such as 16x16. A launch of fewer dimensions takes as many work-items.',
    { kind: 'shape', choices: ['auto'], min: 1, max: 8192 },
  ),
];

/** By the rank of the streams: the layouts that differ for them. */
const SUITED: Layout[][] = [['buffer', 'folded'], ['buffer', 'buffer2d', 'tiled', 'image2d', 'folded'], [...LAYOUTS]];

export const layoutsFor = (rank: number): Layout[] => SUITED[rank - 1];

/** The values that the file gives these axes. */
export function listedValues(axes: Axis[], settings: Settings): AxisValues {
  const entries = axes.flatMap((axis) => {
    const setting = settings.all.find(({ name }) => name === axis.id);
    if (!setting) return [];
    if (setting.formula)
      throw mistake(
        setting.place,
        `${axis.id} is an axis of a Brook experiment, so it cannot be computed. List its values.`,
      );
    const spelt = [...setting.choices].map(([spelling, value]) =>
      Array.isArray(value) ? value.map(Number).join('x') : spelling,
    );
    return [[axis.id, blaming(setting.place, () => spelt.map((value) => parseAxisValue(axis, value)))] as const];
  });
  return Object.fromEntries(entries);
}

export function searchedValues(devices: Device[]): AxisValues {
  const groups = devices.every(({ kind }) => kind === 'cpu') ? [64, 256, 1024, '64x4'] : [64, 128, 512, '32x8', '8x8'];
  return { width: WIDTHS.slice(0, -1), group: ['auto', ...groups] };
}

export function variantOf({ layout = 'buffer', width = 'auto', group = 'auto' }: Params): Variant {
  return {
    layout: layout as Layout,
    width: width === 'auto' ? null : Number(width),
    group: group === 'auto' ? null : shapeOf(group),
  };
}
