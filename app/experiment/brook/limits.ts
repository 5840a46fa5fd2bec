import type { Translation } from '../../brook/emit/translate.ts';
import { placementOf } from '../../brook/layout.ts';
import { leavesOf } from '../../brook/types.ts';
import type { Device } from '../../model/devices/device.ts';
import { sum } from '../../model/lists.ts';
import { isImageLayout } from '../../model/workloads/layouts.ts';
import {
  requireImageFits,
  requireImages,
  requireImageWrites3d,
  requireMemory,
  requireType,
} from '../../plan/features.ts';
import { requireGroup } from '../../plan/groups.ts';

function requireImagesFit({ storages, arrangement }: Translation, device: Device): void {
  requireImages(device);
  const { layout } = arrangement;
  if (layout === 'image3d') requireImageWrites3d(device);
  const advice = layout === 'folded' ? '' : ' The folded layout wraps a long stream into an image.';
  for (const [stream, storage] of storages) {
    const extent = placementOf(leavesOf(stream.type)[0], storage, arrangement).image?.extent ?? [];
    requireImageFits(
      extent,
      device,
      (needed, most) => `Stream ${stream.name} needs an image of ${needed}; this device allows ${most}.${advice}`,
    );
  }
}

export function requireSuited(translation: Translation, device: Device): void {
  if (translation.usesDouble) requireType('double', device);
  if (isImageLayout(translation.arrangement.layout)) requireImagesFit(translation, device);
  for (const { local, args } of translation.launches) {
    requireGroup(local, device);
    const bytes = sum(args, (arg) => ('localBytes' in arg ? arg.localBytes : 0));
    requireMemory('This work-group', bytes, 'local', device);
  }
}
