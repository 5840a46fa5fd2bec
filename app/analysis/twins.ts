// One card under both of its APIs.
import { varyingAxes } from '../model/axes.ts';
import type { Judgement } from '../model/comparison.ts';
import type { Device } from '../model/device.ts';
import { formatParams } from '../model/format.ts';
import { isTimed, type Result, type TimedResult } from '../model/result.ts';
import type { Run } from '../model/run.ts';
import type { WorkloadInfo } from '../model/workload.ts';
import { judgeCases, partnerFinder } from './matching.ts';

export type Twins<Each> = [opencl: Each, cuda: Each];

/** The speed-up is CUDA's. */
export interface TimedTwins extends Judgement {
  name: string;
  opencl: TimedResult;
  cuda: TimedResult;
}

/** Each CUDA device with the OpenCL device of the same model in the same machine. */
export function twinDevices(devices: Device[]): Twins<Device>[] {
  return devices.flatMap((cuda): Twins<Device>[] => {
    const opencl = devices.find(({ api, name, host }) => api === 'opencl' && name === cuda.name && host === cuda.host);
    return cuda.api === 'cuda' && opencl ? [[opencl, cuda]] : [];
  });
}

/** The cases of one workload that both devices were given. */
export function twinResults(run: Run, workload: string, devices: Twins<Device>): Twins<Result>[] {
  const [opencl, cuda] = devices.map(({ id }) =>
    run.results
      .filter((result) => result.workload === workload && result.device.id === id)
      .map((result) => ({ run, result })),
  );
  const partnersOf = partnerFinder(cuda, { ignored: [], absentMatchesAny: false });
  return opencl.flatMap((each) => partnersOf(each).map(({ result }): Twins<Result> => [each.result, result]));
}

/** Twins that both have a time, with the axes that tell them from the others. The farthest apart come first. */
export function timedTwins(run: Run, workload: WorkloadInfo, devices: Twins<Device>): TimedTwins[] {
  const all = twinResults(run, workload.id, devices);
  const axes = varyingAxes(workload.axes, all.flat()).map(({ id }) => id);
  return all
    .flatMap(([opencl, cuda]) => {
      if (!isTimed(opencl) || !isTimed(cuda)) return [];
      const judgement = judgeCases({ run, result: opencl }, { run, result: cuda }, null);
      return { name: formatParams(cuda.params, axes) || workload.id, opencl, cuda, ...judgement };
    })
    .sort((a, b) => Math.abs(Math.log(b.speedup)) - Math.abs(Math.log(a.speedup)));
}
