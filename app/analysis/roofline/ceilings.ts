import { ROOF_OF_TEST, type DeviceCeilings, type Roof } from '../../model/devices/ceilings.ts';
import type { Device } from '../../model/devices/device.ts';
import type { Result } from '../../model/results/result.ts';
import type { Run, RunHeader } from '../../model/results/run.ts';
import { hasWarning } from '../findings/warnings.ts';

export function isBandwidth(roof: Roof): boolean {
  return roof === 'memory' || roof === 'cache';
}

/** A user's experiment may also be named `peak`. */
export function hasBuiltInPeak({ request }: RunHeader): boolean {
  return request.sweeps.some(({ workload, file }) => workload === 'peak' && !file);
}

/** A size that the user chose may lie on the wrong side of a cache. */
export function countsAsCeiling({ params, fitsInCache }: Result): boolean {
  return (params.size ?? 'auto') === 'auto' && !fitsInCache;
}

/** The best that this run's own `peak` cases gave on a device. */
function measuredIn(run: Run, device: Device): DeviceCeilings {
  const ceilings: DeviceCeilings = {};
  if (!hasBuiltInPeak(run)) return ceilings;
  for (const result of run.results) {
    const roof = ROOF_OF_TEST[result.params.test];
    if (result.workload !== 'peak' || result.device.id !== device.id || !roof || !countsAsCeiling(result)) continue;
    const value = result.metrics[isBandwidth(roof) ? 'gbPerSecond' : 'gflopsPerSecond'];
    if (value > (ceilings[roof]?.value ?? 0)) {
      const { median = 1, interval } = result.seconds ?? {};
      const noise = interval ? (interval[1] - interval[0]) / 2 / median : 0;
      ceilings[roof] = { value, noise, runId: run.id, startedAt: run.startedAt, driver: device.driver };
      if (hasWarning(result)) ceilings[roof].warnings = result.warnings;
    }
  }
  return ceilings;
}

/**
 * A device's ceilings: the run's own, and what it lacks from the other runs that fit best. Those have the same driver,
 * then the same host, the most ceilings, and the highest ones, since a busy machine or a poor width only lowers them.
 */
export function chooseCeilings(run: Run, device: Device, others: Run[]): DeviceCeilings {
  const candidates = others.flatMap((other) => {
    // CPUs of one model have the same id even if they have different numbers of cores.
    const same = other.devices.find(({ id, computeUnits }) => id === device.id && computeUnits === device.computeUnits);
    if (!same) return [];
    const ceilings = measuredIn(other, same);
    const values = Object.values(ceilings).map(({ value }) => value);
    const height = values.reduce((product, value) => product * value, 1);
    const fit = [
      Number(same.driver === device.driver),
      Number(other.host.name === run.host.name),
      values.length,
      height,
    ];
    return { ceilings, fit };
  });
  const worstFirst = candidates.sort((a, b) => a.fit.map((score, at) => score - b.fit[at]).find(Boolean) ?? 0);
  return Object.assign({}, ...worstFirst.map(({ ceilings }) => ceilings), measuredIn(run, device)) as DeviceCeilings;
}
