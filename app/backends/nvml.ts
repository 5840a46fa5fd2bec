import koffi from 'koffi';
import { unlessThrown } from '../model/errors.ts';
import type { ThrottlingCause } from '../model/results/readings.ts';
import type { Sensors } from './backend.ts';

const LIBRARY = process.platform === 'win32' ? 'nvml.dll' : 'libnvidia-ml.so.1';
const CLOCK = { SM: 1, MEMORY: 2 };

/** Bits of nvmlClocksThrottleReasons. Being idle is one too, and no reason to doubt a figure. */
const REASONS: [ThrottlingCause, bigint][] = [
  ['power', 0x4n | 0x80n],
  ['heat', 0x20n | 0x40n],
  ['hardware', 0x8n],
  ['setting', 0x2n],
];

/**
 * Null where NVIDIA's management library is absent or does not know the card. Under both APIs, an NVIDIA card's
 * identity ends in its UUID.
 */
export function openSensors(identity: string, path = LIBRARY): Sensors | null {
  const uuid = /\|(\w{8})(\w{4})(\w{4})(\w{4})(\w{12})$/.exec(identity)?.slice(1).join('-');
  const library = uuid && unlessThrown(() => koffi.load(path), null);
  if (!library) return null;
  const word = new BigUint64Array(1);
  const find = library.func('nvmlDeviceGetHandleByUUID', 'int', ['const char *', 'void *']);
  if (library.func('nvmlInit_v2', 'int', [])() !== 0 || find(`GPU-${uuid}`, word) !== 0) return null;
  const [card] = word;

  const query = (name: string, ...choice: number[]): (() => bigint | null) => {
    const call = library.func(`nvmlDeviceGet${name}`, 'int', ['void *', ...choice.map(() => 'int'), 'void *']);
    return () => (call(card, ...choice, word.fill(0n)) === 0 ? word[0] : null);
  };
  const [clock, maxClock, memoryClock] = [
    query('ClockInfo', CLOCK.SM),
    query('MaxClockInfo', CLOCK.SM),
    query('ClockInfo', CLOCK.MEMORY),
  ];
  const [power, reasons, energy] = ['PowerUsage', 'CurrentClocksThrottleReasons', 'TotalEnergyConsumption'].map(
    (name) => query(name),
  );
  const scaled = (value: bigint | null, divisor = 1): number | null =>
    value === null ? null : Number(value) / divisor;
  const sensors: Sensors = {
    read() {
      const bits = reasons() ?? 0n;
      return {
        clockMhz: scaled(clock()),
        maxClockMhz: scaled(maxClock()),
        memoryClockMhz: scaled(memoryClock()),
        watts: scaled(power(), 1000),
        throttledBy: REASONS.filter(([, mask]) => bits & mask).map(([reason]) => reason),
      };
    },
    joules: () => scaled(energy(), 1000),
  };
  // koffi unloads a library once nothing refers to it.
  return Object.assign(sensors, { library });
}
