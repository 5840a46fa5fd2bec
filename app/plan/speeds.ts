import { isEmulated, type Device } from '../model/devices/device.ts';

/** How many times less work an emulated device gets, where work is set by the compute unit. */
export const slowdownOf = (device: Device): number => (isEmulated(device) ? 32 : 1);

/** Its compute units, counted as so many of a real device's. */
export const fastUnitsOf = (device: Device): number => device.computeUnits / slowdownOf(device);

/** Only for guessing how long a run will take. Its ceilings are measured. */
export function guessedSpeeds(device: Device): { bytesPerSecond: number; flopsPerSecond: number } {
  const units = fastUnitsOf(device);
  return device.kind === 'cpu'
    ? { bytesPerSecond: 25e9 * Math.sqrt(units), flopsPerSecond: 5e9 * units }
    : { bytesPerSecond: 20e9 * units, flopsPerSecond: 100e9 * units };
}
