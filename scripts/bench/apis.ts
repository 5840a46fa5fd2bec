import { join } from 'node:path';
import { twinDevices, twinResults, type Twins } from '../../app/analysis/twins.ts';
import type { Device } from '../../app/model/device.ts';
import { formatParams, formatSeconds } from '../../app/model/format.ts';
import { packageRoot } from '../../app/system/paths.ts';
import { ratioFigure, settingsFlags, weirRun, type Figure, type Suite } from './suite.ts';

type Axes = Record<string, string | number>;

const TRIAD: Axes = { op: 'triad', type: 'double', n: '2^26', layout: 'buffer', width: 2, store: 'plain' };

/** A case or two of each workload. */
const SWEEPS: [workload: string, axes: Axes][] = [
  ['stream', TRIAD],
  ['access', { pattern: 'gather,stencil2d', order: 'shuffled', n: '2^24', layout: 'image2d', group: '16x16' }],
  ['bec-local', { grid: '256x256x64', potential: 'image3d', math: 'precise,native', width: 1 }],
  ['fft', { size: '2048x2048', radix: 'auto' }],
  ['bec', { grid: '128x128x128', method: 'fused', potential: 'buffer', duration: 0.04 }],
  ['photon', { photons: '2^22', vector: 'scalar', math: 'plain,native' }],
  ['peak', { test: 'fp32,fp64,launch', width: 4 }],
  ['offload', { n: '2^24', method: 'pinned,mapped' }],
  ['pipeline', { pattern: 'uniform', route: 'global,constant', sync: 'batch' }],
  ['address-spaces', { space: 'local', length: 256, call: 'inline', method: 'template' }],
];

async function sweepFigures(twins: Twins<Device>, workload: string, axes: Axes, scratch: string): Promise<Figure[]> {
  const path = workload.endsWith('.yaml') ? join(packageRoot, 'examples', workload) : workload;
  const run = await weirRun(twins[0], [path, '--quick', '--device', twins[1].id, ...settingsFlags(axes)], scratch);
  const swept = Object.keys(axes).filter((id) => String(axes[id]).includes(','));
  return twinResults(run, run.workloads[0].id, twins).map(([opencl, cuda]) => {
    const what = `  ${cuda.workload} ${formatParams(cuda.params, swept)}`.trimEnd();
    if (!opencl.seconds || !cuda.seconds) return { what, measured: `${opencl.status}, ${cuda.status}` };
    const [before, after] = [opencl.seconds.median, cuda.seconds.median];
    const figure = ratioFigure(what, before / after, 0.99);
    const measured = `${formatSeconds(before)}, ${formatSeconds(after)}: ${figure.measured}`;
    return axes === TRIAD ? { ...figure, measured } : { what, measured };
  });
}

/** Both APIs take turns within one run, so drift favours neither. */
export const benchApis: Suite = async ({ devices, scratch }) => {
  const figures: Figure[] = [];
  for (const twins of twinDevices(devices)) {
    figures.push({ what: twins[0].name, measured: "OpenCL's time, CUDA's time: CUDA's speed-up" });
    for (const [workload, axes] of SWEEPS) figures.push(...(await sweepFigures(twins, workload, axes, scratch)));
  }
  return figures.length > 0 ? figures : [{ what: 'OpenCL against CUDA', measured: 'no card is there under both' }];
};
