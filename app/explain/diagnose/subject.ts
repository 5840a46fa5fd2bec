import type { Ceiling, Roof } from '../../model/devices/ceilings.ts';
import type { CompilerReport } from '../../model/devices/compiler.ts';
import type { Device } from '../../model/devices/device.ts';
import type { TimedResult } from '../../model/results/result.ts';
import type { Hardware } from '../hardware.ts';
import type { Observation } from '../observation.ts';

/** What the device that ran the case can do at most. */
export interface Limits {
  ceilings: Partial<Record<Roof, Pick<Ceiling, 'value'>>>;
  /** For one launch of many in a row, and for one that the host waits for. */
  launchSeconds?: { queued: number; awaited: number };
}

export interface Subject extends Limits {
  observation: Observation;
  hardware: Hardware;
  device: Device;
  result: TimedResult;
  compiler: CompilerReport | undefined;
}
