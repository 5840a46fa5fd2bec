import type { DeviceCeilings, Roof } from '../../model/devices/ceilings.ts';
import type { Device } from '../../model/devices/device.ts';
import type { Result } from '../../model/results/result.ts';
import type { Run, RunHeader } from '../../model/results/run.ts';
import { hasValues } from '../../model/workloads/axes.ts';
import type { CeilingCases } from '../../model/workloads/workload.ts';
import { hasWarning } from '../findings/warnings.ts';

export function isBandwidth(roof: Roof): boolean {
  return roof === 'memory' || roof === 'cache';
}

/** Where the result's workload measures ceilings: the roof that its test is for, if any. */
export function ceilingTestOf(
  run: RunHeader,
  { workload, params }: Result,
): { cases: CeilingCases; roof?: Roof } | undefined {
  const cases = run.workloads.find(({ id }) => id === workload)?.ceilings;
  return cases && { cases, roof: cases.roofs[params[cases.axis]] };
}

export function countsAsCeiling({ only }: CeilingCases, { params, fitsInCache }: Result): boolean {
  return hasValues(params, only) && !fitsInCache;
}

/** The best that this run's own cases gave on a device. */
function measuredIn(run: Run, device: Device): DeviceCeilings {
  const ceilings: DeviceCeilings = {};
  for (const result of run.results) {
    const test = ceilingTestOf(run, result);
    if (!test?.roof || result.device.id !== device.id || !countsAsCeiling(test.cases, result)) continue;
    const { roof } = test;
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
