import { median } from '../../analysis/statistics/statistics.ts';
import { Mismatches } from '../../arrays/mismatch/mismatches.ts';
import { can, type Device } from '../../model/devices/device.ts';
import { sum } from '../../model/lists.ts';
import type { Timeline } from '../../model/results/timeline.ts';
import type { AxisValues, Params } from '../../model/workloads/workload.ts';
import { clampGroup } from '../../plan/groups.ts';
import { kernelSource } from '../../plan/source.ts';
import type { Checked, DeviceArrays, Estimate, Recipe, Workload } from '../../plan/workload.ts';
import { hasEmulated, suitsLargeArrays } from '../defaults.ts';
import { INPUTS } from '../stream/check.ts';
import { ELEMENT_RATE, METHODS, offloadInfo, type OffloadParams } from './info.ts';
import { routeOf } from './methods.ts';
import { LINK_RATES, STAGE_TIMES, STAGES, ZERO_COPY, ZERO_COPY_NOTE, type Stage } from './stages.ts';
import { offloadStudy } from './study/study.ts';

const GROUP = 256;

/** No link between a host and a device is this fast, so a map that seems to be has moved nothing. */
const IMPOSSIBLE_LINK_GB_PER_SECOND = 1000;

/** Nor is any memory this fast, so a driver that says so has not timed the copy. */
const IMPOSSIBLE_COPY_GB_PER_SECOND = 20_000;

const NO_STAGES = "Its stages have no times: the device's clock is missing or disagrees with the host's.";
const HOST_NOTE = 'One host core, four floats at a time, as a C compiler would make the loop.';
const MAP_NOTE = 'The driver decides whether a map copies, so it is not credited with bandwidth.';

function defaults(devices: Device[], quick: boolean): AxisValues {
  const largest = hasEmulated(devices) ? 22 : suitsLargeArrays(devices, 2 ** 28) ? 26 : 24;
  const powers = quick ? [12, 17, largest - 2] : [12, 14, 16, 18, 20, 22, 24, 26].filter((power) => power <= largest);
  return { n: powers.map((power) => 2 ** power), method: METHODS, chunks: [8] };
}

function estimate({ n }: Params): Estimate {
  return { sample: 1e-4 + Number(n) * 3e-9, data: Number(n) * 20e-9 };
}

/** A float sum is rounded once, so it must match exactly. */
function check(arrays: DeviceArrays, n: number): Checked {
  const mismatches = new Mismatches('c', n);
  arrays.scan('c', (chunk, first) => {
    const [a, b] = [new Float32Array(chunk.length), new Float32Array(chunk.length)];
    INPUTS.a.write(a, first);
    INPUTS.b.write(b, first);
    for (let i = 0; i < chunk.length; i++) {
      const sum = Math.fround(a[i] + b[i]);
      if (chunk[i] !== sum) mismatches.add(first + i, sum, chunk[i]);
    }
  });
  mismatches.throwIfAny();
  return { metrics: {} };
}

function breakdown(
  timelines: Timeline[],
  { n, method }: OffloadParams,
  device: Device,
): Checked & { traits?: string[] } {
  const isInPlace = device.kind === 'cpu' || can(device, 'direct-mapping');
  const mapping = (isZeroCopy: boolean): { notes: string[]; traits?: string[] } =>
    method === 'mapped'
      ? { notes: [isZeroCopy ? ZERO_COPY_NOTE : MAP_NOTE], traits: isZeroCopy ? [ZERO_COPY] : [] }
      : { notes: [] };
  const untimed = { ...mapping(isInPlace), metrics: {}, notes: [...mapping(isInPlace).notes, NO_STAGES] };
  if (timelines.length === 0) return untimed;
  const nanoseconds = (stage: Stage): number =>
    median(
      timelines.map(({ commands }) =>
        sum(commands, ({ kind, started, ended }) => (kind === stage ? ended - started : 0)),
      ),
    );
  const metrics = Object.fromEntries(STAGES.map((stage) => [STAGE_TIMES[stage].id, nanoseconds(stage) / 1000]));
  const [up, down] = [(8 * n) / nanoseconds('upload'), (4 * n) / nanoseconds('download')];
  if (method === 'mapped')
    return { metrics, ...mapping(isInPlace || Math.min(up, down) > IMPOSSIBLE_LINK_GB_PER_SECOND) };
  if (Math.max(up, down) > IMPOSSIBLE_COPY_GB_PER_SECOND) return untimed;
  return { metrics: { ...metrics, [LINK_RATES.upload.id]: up, [LINK_RATES.download.id]: down } };
}

function prepare(given: Params, device: Device): Recipe {
  const params = given as OffloadParams;
  const { n, method } = params;
  const hasTransfers = method !== 'host' && method !== 'resident';
  return {
    source: kernelSource('offload/add.cl'),
    options: [],
    plan(built) {
      const { sums, ...route } = routeOf(params, clampGroup([GROUP], built.maxGroupSize('add'), device)[0]);
      const answer = (arrays: DeviceArrays): DeviceArrays => (sums ? { scan: (_, visit) => visit(sums, 0) } : arrays);
      return {
        ...route,
        // No `bytes`: over the whole time they would give the bandwidth of neither the link nor the memory.
        rates: { [ELEMENT_RATE.id]: n / 1e9 },
        ignoresCache: true,
        notes: sums ? [HOST_NOTE] : [],
        check: (arrays) => check(answer(arrays), n),
        outputs: (arrays) => [
          { name: 'c', type: 'float', shape: [n], scan: (visit) => answer(arrays).scan('c', visit) },
        ],
        breakdown: hasTransfers ? (timelines) => breakdown(timelines, params, device) : undefined,
      };
    },
  };
}

export const offload: Workload = { info: offloadInfo, defaults, estimate, prepare, study: offloadStudy };
