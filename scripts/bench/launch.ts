import { join } from 'node:path';
import { median } from '../../app/analysis/statistics.ts';
import type { Device } from '../../app/model/device.ts';
import { messageOf } from '../../app/model/errors.ts';
import { formatSeconds } from '../../app/model/format.ts';
import { packageRoot } from '../../app/system/paths.ts';
import { pipeline } from '../../app/workloads/pipeline/pipeline.ts';
import { call } from './peers.ts';
import { onEachDevice, timedCases, type Figure, type Settings, type Suite } from './suite.ts';

/** Kernels so small that the launch is all that they cost. */
const LOOP = { iterations: 2000, pattern: 'uniform', entries: 64, items: 64, reads: 1, route: 'global', batch: 100 };
const SYNCS = ['finish', 'flush', 'batch'];
const LAUNCHES_PER_ITERATION = 2;
const MOST_OVER_C = 1.2;

/** Weir and C take turns, so that drift favours neither. */
const TURNS = 3;

function secondsInC(program: string, device: Device, sync: string): number {
  const { source, options } = pipeline.prepare(LOOP, device);
  const sizes = [LOOP.items, LOOP.iterations, LOOP.batch].map(String);
  const output = call(program, [device.platform, device.name, source, options.join(' '), ...sizes, sync]);
  return median(output.trim().split('\n').map(Number));
}

async function measure(device: Device, { cc, scratch }: Settings): Promise<Figure[]> {
  if (device.api !== 'opencl') return [];
  const program = join(scratch, 'launch');
  const turns = new Map(SYNCS.map((sync) => [sync, { weir: [] as number[], c: [] as number[] }]));
  try {
    call(cc, ['-O2', '-o', program, join(packageRoot, 'scripts', 'bench', 'launch.c'), '-ldl']);
    secondsInC(program, device, 'batch');
  } catch (error) {
    return [{ what: device.name, measured: `no loop in C: ${messageOf(error).trim().split('\n').at(-1)}` }];
  }
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [sync, { c }] of turns) c.push(secondsInC(program, device, sync));
    const results = await timedCases(device, 'pipeline', { ...LOOP, sync: SYNCS.join() }, scratch);
    for (const { params, seconds } of results) turns.get(String(params.sync))?.weir.push(seconds.median);
  }
  return [
    { what: `${device.name}, one launch`, measured: 'Weir over C' },
    ...[...turns].map(([sync, { weir, c }]) => {
      const [ours, theirs] = [weir, c].map((seconds) => median(seconds) / LAUNCHES_PER_ITERATION);
      return {
        what: `  sync=${sync}: ${formatSeconds(ours)} against ${formatSeconds(theirs)}`,
        measured: `${(ours / theirs).toFixed(3)}×`,
        target: `≤ ${MOST_OVER_C.toFixed(2)}×`,
        isMet: ours <= MOST_OVER_C * theirs,
      };
    }),
  ];
}

export const benchLaunch: Suite = onEachDevice(measure);
