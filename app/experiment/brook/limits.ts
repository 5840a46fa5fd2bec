import type { Translation } from '../../brook/emit/translate.ts';
import { placementOf } from '../../brook/layout.ts';
import { leavesOf } from '../../brook/types.ts';
import type { Device } from '../../model/devices/device.ts';
import { Unsupported } from '../../model/errors.ts';
import { isImageLayout } from '../../model/workloads/layouts.ts';
import { requireImages, requireImageWrites3d, requireMemory, requireType } from '../../plan/features.ts';
import { requireGroup } from '../../plan/groups.ts';

function requireImagesFit({ storages, arrangement }: Translation, device: Device): void {
  const { max2d, max3d } = requireImages(device);
  const { layout } = arrangement;
  if (layout === 'image3d') requireImageWrites3d(device);
  const most = layout === 'image3d' ? max3d : max2d;
  for (const [stream, storage] of storages) {
    const extent = placementOf(leavesOf(stream.type)[0], storage, arrangement).image?.extent ?? [];
    if (extent.every((size, axis) => size <= most[axis])) continue;
    const advice = layout === 'folded' ? '' : ' The folded layout wraps a long stream into an image.';
    throw new Unsupported(
      `Stream ${stream.name} needs an image of ${extent.join('x')}; this device allows ${most.join('x')}.${advice}`,
    );
  }
}

export function requireSuited(translation: Translation, device: Device): void {
  if (translation.usesDouble) requireType('double', device);
  if (isImageLayout(translation.arrangement.layout)) requireImagesFit(translation, device);
  for (const { local, args } of translation.launches) {
    requireGroup(local, device);
    const bytes = Math.max(...args.map((arg) => ('localBytes' in arg ? arg.localBytes : 0)));
    requireMemory('This work-group', bytes, 'local', device);
  }
}
