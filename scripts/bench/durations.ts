import { mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Device } from '../../app/model/devices/device.ts';
import { formatBytes, plural } from '../../app/model/format.ts';
import { SURVEY } from '../../app/model/workloads/survey.ts';
import { workloads } from '../../app/workloads/index.ts';
import { weirRun, type Figure, type Settings } from './suite.ts';

/** The device processes' peaks, and Weir's own data: its code is the Node that they count. Zero without /proc. */
function peakBytes(pid: number): number {
  const field = (of: number | string, name: string): number =>
    1024 * Number(new RegExp(`${name}:\\s*(\\d+)`).exec(readFileSync(`/proc/${of}/status`, 'utf8'))?.[1] ?? 0);
  try {
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
    return children.reduce((total, child) => total + field(child, 'VmHWM'), field(pid, 'RssAnon'));
  } catch {
    return 0;
  }
}

async function timeRun(device: Device, args: string[], limit: number, scratch: string): Promise<Figure[]> {
  // A first run has nothing in the driver's cache of compiled kernels.
  const cache = mkdtempSync(join(scratch, 'cache-'));
  let [pid, peak] = [0, 0];
  const watch = setInterval(() => (peak = Math.max(peak, peakBytes(pid))), 200);
  const started = performance.now();
  const run = await weirRun(device, args, scratch, {
    env: { POCL_CACHE_DIR: cache, CUDA_CACHE_PATH: cache },
    onStart: (child) => (pid = child.pid ?? 0),
  }).finally(() => clearInterval(watch));
  const seconds = (performance.now() - started) / 1000;

  const what = `${device.name}: run ${args.join(' ')}, ${plural(run.caseCount, 'case')}`;
  const figures = [{ what, measured: `${seconds.toFixed(1)} s`, target: `< ${limit} s`, isMet: seconds < limit }];
  if (args.join() !== 'stream' || peak === 0) return figures;
  // A triad moves each of its buffers once.
  const allowed = 2 * Math.max(...run.results.map(({ bytes }) => bytes ?? 0));
  const memory = { measured: formatBytes(peak), target: `< ${formatBytes(allowed)}`, isMet: peak < allowed };
  return [...figures, { what: '  peak host memory, all processes', ...memory }];
}

export async function benchDurations(device: Device, { scratch }: Settings): Promise<Figure[]> {
  const figures = await timeRun(device, ['stream', '--quick'], 15, scratch);
  for (const { info } of workloads) figures.push(...(await timeRun(device, [info.id], 60, scratch)));
  return [...figures, ...(await timeRun(device, [SURVEY.id], 300, scratch))];
}
