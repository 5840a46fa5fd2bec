// One card under both of its APIs.
import { areSameHardware, DEFAULT_API, type Device } from '../../model/devices/device.ts';
import { formatParams } from '../../model/format.ts';
import type { Judgement } from '../../model/results/comparison.ts';
import { isTimed, type Result, type TimedResult } from '../../model/results/result.ts';
import type { Run } from '../../model/results/run.ts';
import { varyingAxes } from '../../model/workloads/axes.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import { judgePair } from '../findings/pairs.ts';
import type { Warned } from '../findings/warnings.ts';
import { partnerFinder } from './matching.ts';

export type SameHardware<Each> = [opencl: Each, cuda: Each];

/** The speed-up is CUDA's. */
export interface TimedOnSameHardware extends Judgement, Warned {
  name: string;
  opencl: TimedResult;
  cuda: TimedResult;
}

/** Each CUDA device with the OpenCL device of the same card. */
export function sameHardwareDevices(devices: Device[]): SameHardware<Device>[] {
  return devices.flatMap((cuda): SameHardware<Device>[] => {
    const opencl = devices.find((other) => other.api === DEFAULT_API && areSameHardware(cuda, other));
    return opencl && cuda.api !== DEFAULT_API ? [[opencl, cuda]] : [];
  });
}

/** The cases of one workload that both devices were given. */
export function sameHardwareResults(run: Run, workload: string, devices: SameHardware<Device>): SameHardware<Result>[] {
  const [opencl, cuda] = devices.map(({ id }) =>
    run.results
      .filter((result) => result.workload === workload && result.device.id === id)
      .map((result) => ({ run, result })),
  );
  const partnersOf = partnerFinder(cuda, { ignored: [], absentMatchesAny: false });
  return opencl.flatMap((each) => partnersOf(each).map(({ result }): SameHardware<Result> => [each.result, result]));
}

/** A loop on the host uses neither API, and a case that its study sets apart is no match for one that it does not. */
function doSameWork(run: Run, opencl: Result, cuda: Result): boolean {
  const otherWork = run.studies?.get(opencl.workload)?.otherWork ?? [];
  return opencl.launches.length > 0 && otherWork.includes(opencl.index) === otherWork.includes(cuda.index);
}

/** The pairs that both have a time, with the axes that tell them from the others. The farthest apart come first. */
export function timedOnSameHardware(
  run: Run,
  workload: WorkloadInfo,
  devices: SameHardware<Device>,
): TimedOnSameHardware[] {
  const all = sameHardwareResults(run, workload.id, devices);
  const axes = varyingAxes(workload.axes, all.flat()).map(({ id }) => id);
  return all
    .flatMap(([opencl, cuda]) => {
      if (!isTimed(opencl) || !isTimed(cuda) || !doSameWork(run, opencl, cuda)) return [];
      const judgement = judgePair({ run, result: opencl }, { run, result: cuda });
      return { name: formatParams(cuda.params, axes) || workload.id, opencl, cuda, ...judgement };
    })
    .sort((a, b) => Math.abs(Math.log(b.speedup)) - Math.abs(Math.log(a.speedup)));
}
