import type { Device } from '../model/devices/device.ts';

/** Only for guessing how long a run will take. Its ceilings are measured. */
export function guessedSpeeds({ kind, computeUnits }: Device): { bytesPerSecond: number; flopsPerSecond: number } {
  return kind === 'cpu'
    ? { bytesPerSecond: 25e9 * Math.sqrt(computeUnits), flopsPerSecond: 5e9 * computeUnits }
    : { bytesPerSecond: 20e9 * computeUnits, flopsPerSecond: 100e9 * computeUnits };
}
