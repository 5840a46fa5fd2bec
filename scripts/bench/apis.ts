import { join } from 'node:path';
import {
  sameHardwareDevices,
  sameHardwareResults,
  type SameHardware,
} from '../../app/analysis/compare/same-hardware.ts';
import { tell } from '../../app/cli/output.ts';
import type { Device } from '../../app/model/devices/device.ts';
import { formatParams, formatSeconds } from '../../app/model/format.ts';
import { isFailure } from '../../app/model/results/result.ts';
import type { Run } from '../../app/model/results/run.ts';
import { varyingAxes } from '../../app/model/workloads/axes.ts';
import type { Sweep } from '../../app/model/workloads/workload.ts';
import { packageRoot } from '../../app/system/paths.ts';
import { sweepOf } from '../../app/workbench/schedule/planning.ts';
import { openWorkbench } from '../../app/workbench/workbench.ts';
import { ratioFigure, type Figure, type Suite } from './suite.ts';

function sweep(workload: string, axes: Record<string, string | number>): Sweep {
  return sweepOf(
    workload,
    Object.fromEntries(Object.entries(axes).map(([id, values]) => [id, String(values).split(',')])),
  );
}

const TRIAD = sweep('stream', { op: 'triad', type: 'double', n: '2^26', layout: 'buffer', width: 2, store: 'plain' });

/** A case or two of every other workload, small enough to be refilled for each round. */
const SOLVERS = [
  sweep('access', { pattern: 'gather', order: 'shuffled', n: '2^22', layout: 'image2d', group: '16x16' }),
  sweep('bec-local', { grid: '128x128x256', potential: 'image3d', math: 'precise,native', width: 1 }),
  sweep('fft', { size: '1024x2048', radix: 'auto' }),
  sweep('bec', { grid: '64x64x128', method: 'fused', potential: 'buffer', duration: 0.04 }),
];
const OTHERS = [
  sweep('photon', { photons: '2^21', vector: 'scalar', math: 'plain,native' }),
  sweep('peak', { test: 'fp32,fp64,launch', width: 4 }),
  sweep('offload', { n: '2^22', method: 'pinned,mapped' }),
  sweep('pipeline', { pattern: 'uniform', route: 'global,constant', sync: 'batch' }),
  sweep('address-spaces', { space: 'local', length: 256, call: 'inline', method: 'template' }),
  sweep(join(packageRoot, 'examples', 'brook', 'black-scholes.yaml'), { n: '2^21' }),
];

function figuresOf(run: Run, sameHardware: SameHardware<Device>): Figure[] {
  return run.workloads.flatMap((workload) => {
    const pairs = sameHardwareResults(run, workload.id, sameHardware);
    const swept = varyingAxes(workload.axes, pairs.flat()).map(({ id }) => id);
    return pairs.map(([opencl, cuda]): Figure => {
      const what = `  ${workload.id} ${formatParams(cuda.params, swept)}`.trimEnd();
      if (!opencl.seconds || !cuda.seconds) {
        const hasFailed = isFailure(opencl.status) || isFailure(cuda.status);
        return { what, measured: `${opencl.status}, ${cuda.status}`, isMet: hasFailed ? false : undefined };
      }
      const [before, after] = [opencl.seconds.median, cuda.seconds.median];
      const figure = ratioFigure(what, before / after, 0.99);
      const measured = `${formatSeconds(before)}, ${formatSeconds(after)}: ${figure.measured}`;
      return workload.id === TRIAD.workload ? { ...figure, measured } : { what, measured };
    });
  });
}

/** Both APIs take turns within one run, so drift favours neither. */
export const benchApis: Suite = async ({ devices, scratch }) => {
  const figures: Figure[] = [];
  const workbench = openWorkbench(join(scratch, 'apis'));
  try {
    const isChosen = ({ id }: Device): boolean => devices.some((chosen) => chosen.id === id);
    for (const sameHardware of sameHardwareDevices((await workbench.devices()).devices).filter((both) =>
      both.some(isChosen),
    )) {
      figures.push({ what: sameHardware[0].name, measured: "OpenCL's time, CUDA's time: CUDA's speed-up" });
      for (const sweeps of [[TRIAD], SOLVERS, OTHERS]) {
        const { id, ended } = await workbench.start({
          sweeps,
          devices: sameHardware.map((each) => each.id),
          quick: true,
        });
        await ended;
        const found = figuresOf(workbench.run(id), sameHardware);
        for (const { what, measured } of found) tell(`${what}: ${measured}`);
        figures.push(...found);
      }
    }
  } finally {
    await workbench.close();
  }
  return figures.length > 0 ? figures : [{ what: 'OpenCL against CUDA', measured: 'no card is there under both' }];
};
