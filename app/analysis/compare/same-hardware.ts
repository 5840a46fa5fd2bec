// One card under two APIs: first the default one, and second another.
import { apiName, areSameHardware, DEFAULT_API, type Device } from '../../model/devices/device.ts';
import { formatParams } from '../../model/format.ts';
import type { Judgement } from '../../model/results/comparison.ts';
import { isTimed, type Result, type TimedResult } from '../../model/results/result.ts';
import type { Run } from '../../model/results/run.ts';
import { varyingIds } from '../../model/workloads/axes.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import { judgePair } from './pairs.ts';
import type { Warned } from '../findings/warnings.ts';
import { partnerFinder } from './matching.ts';

export type SameHardware<Each> = [first: Each, second: Each];

/** The speed-up is the second's. */
export interface TimedOnSameHardware extends Judgement, Warned {
  name: string;
  first: TimedResult;
  second: TimedResult;
}

export function apiNamesOf([first, second]: SameHardware<Pick<Device, 'api'>>): SameHardware<string> {
  return [apiName(first.api), apiName(second.api)];
}

/** Each device of another API, with the default API's device of the same card. */
export function sameHardwareDevices(devices: Device[]): SameHardware<Device>[] {
  return devices.flatMap((second): SameHardware<Device>[] => {
    const first = devices.find((other) => other.api === DEFAULT_API && areSameHardware(second, other));
    return first && second.api !== DEFAULT_API ? [[first, second]] : [];
  });
}

/** The cases of one workload that both devices were given. */
export function sameHardwareResults(run: Run, workload: string, devices: SameHardware<Device>): SameHardware<Result>[] {
  const [first, second] = devices.map(({ id }) =>
    run.results
      .filter((result) => result.workload === workload && result.device.id === id)
      .map((result) => ({ run, result })),
  );
  const partnersOf = partnerFinder(second, { ignored: [], absentMatchesAny: false });
  return first.flatMap((each) => partnersOf(each).map(({ result }): SameHardware<Result> => [each.result, result]));
}

/** A loop on the host uses neither API, and a case that its study sets apart is no match for one that it does not. */
function doSameWork(run: Run, first: Result, second: Result): boolean {
  const otherWork = run.studies?.get(first.workload)?.otherWork ?? [];
  return first.launches.length > 0 && otherWork.includes(first.index) === otherWork.includes(second.index);
}

/** The pairs that both have a time, with the axes that tell them from the others. The farthest apart come first. */
export function timedOnSameHardware(
  run: Run,
  workload: WorkloadInfo,
  devices: SameHardware<Device>,
): TimedOnSameHardware[] {
  const all = sameHardwareResults(run, workload.id, devices);
  const axes = varyingIds(workload, all.flat());
  return all
    .flatMap(([first, second]) => {
      if (!isTimed(first) || !isTimed(second) || !doSameWork(run, first, second)) return [];
      const judgement = judgePair({ run, result: first }, { run, result: second });
      return { name: formatParams(second.params, axes) || workload.id, first, second, ...judgement };
    })
    .sort((a, b) => Math.abs(Math.log(b.speedup)) - Math.abs(Math.log(a.speedup)));
}
