// One card under both of its APIs.
import type { Device } from '../model/device.ts';
import type { Result } from '../model/result.ts';
import type { Run } from '../model/run.ts';
import { partnerFinder } from './matching.ts';

export type Twins<Each> = [opencl: Each, cuda: Each];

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
