import { signedRandom } from '../arrays/random.ts';
import type { Launch, Session } from '../backends/backend.ts';
import { cacheBound, type Device } from '../model/devices/device.ts';
import { clamp, MIB } from '../model/numbers.ts';
import { kernelSource } from '../plan/source.ts';
import { DeviceArray } from './device-array.ts';

/** A launch that pushes everything else out of the cache. It lives as long as the device process. */
export function createCacheFlush(session: Session, device: Device): Launch {
  const bytes = Math.floor(clamp(2 * cacheBound(device), 16 * MIB, device.maxAllocationBytes) / MIB) * MIB;
  const spec = { type: 'float' as const, shape: [bytes / 4], use: 'in' as const, fill: signedRandom(0) };
  const filler = new DeviceArray(session, spec, device.maxAllocationBytes);
  filler.reset();
  return session.build(kernelSource('flush.cl'), []).bind('flush', [{ memory: filler.memory }], [bytes / 16], null);
}
