// Whether the same kernel is faster through CUDA than through OpenCL, on one card.
import {
  sameHardwareDevices,
  sameHardwareResults,
  timedOnSameHardware,
  type SameHardware,
  type TimedOnSameHardware,
} from '../../analysis/compare/same-hardware.ts';
import { kindOf, tendencyOf } from '../../analysis/findings/pairs.ts';
import type { Study } from '../../analysis/findings/study.ts';
import { flagged } from '../../analysis/findings/warnings.ts';
import type { Device } from '../../model/devices/device.ts';
import { formatSeconds, formatUncertainty, plural } from '../../model/format.ts';
import type { Finding } from '../../model/results/comparison.ts';
import { isTimed, type TimedResult } from '../../model/results/result.ts';
import type { Run } from '../../model/results/run.ts';
import type { Cell } from '../../model/table.ts';
import { formatRatio, formatRatioRange, listOf, shareOf } from '../../model/wording.ts';
import type { Answer, SimpleSection } from '../../model/workloads/study.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';

const FAR_APART = 1.1;
const MAX_NAMED = 3;
const MAX_ROWS = 24;

const leadOf = ({ speedup }: TimedOnSameHardware): number => Math.max(speedup, 1 / speedup);

function overall(pairs: TimedOnSameHardware[], card: string): Answer {
  const tendency = tendencyOf(pairs);
  const share = (verdict: string): string =>
    shareOf(pairs.filter((pair) => pair.verdict === verdict).length, pairs.length, 'case');
  const claims = {
    faster: `CUDA is ${tendency.ratios} as fast as OpenCL in ${share('faster')}`,
    slower: `OpenCL is ${tendency.ratios} as fast as CUDA in ${share('slower')}`,
    mixed: `CUDA is faster in ${share('faster')} and OpenCL in ${share('slower')}`,
    same: `CUDA is as fast as OpenCL in ${share('same')}`,
    inconclusive: `CUDA cannot be told from OpenCL (${formatRatioRange(pairs.map(({ speedup }) => speedup))})`,
  };
  return {
    kind: kindOf([tendency]),
    text: `On ${card}, with the same source and matched math modes, ${flagged(claims[tendency.verdict], tendency)}.`,
  };
}

function farApart(pairs: TimedOnSameHardware[]): Answer[] {
  const far = pairs.filter((pair) => leadOf(pair) > FAR_APART && ['faster', 'slower'].includes(pair.verdict));
  // A lone verdict among many pairs may be chance.
  if (far.length === 0 || pairs.length === 1 || tendencyOf(pairs).verdict === 'inconclusive') return [];
  const named = far
    .slice(0, MAX_NAMED)
    .map(
      (pair) => `${flagged(pair.name, pair)} (${pair.speedup > 1 ? 'CUDA' : 'OpenCL'} by ${formatRatio(leadOf(pair))})`,
    );
  const rest = far.length > named.length ? [plural(far.length - named.length, 'other case')] : [];
  return [{ kind: 'effect', text: `The two APIs are more than 10 % apart for ${listOf([...named, ...rest])}.` }];
}

function oneSided(run: Run, workload: WorkloadInfo, devices: SameHardware<Device>): Answer[] {
  const all = sameHardwareResults(run, workload.id, devices);
  return ['OpenCL', 'CUDA'].flatMap((api, side) => {
    const refused = all.filter((pair) => isTimed(pair[side]) && pair[1 - side].status === 'unsupported');
    if (refused.length === 0) return [];
    return {
      kind: 'caution',
      text: `Only ${api} ran ${plural(refused.length, 'case')}. ${refused[0][1 - side].message}`,
    };
  });
}

function findings(run: Run, workload: WorkloadInfo): Omit<Finding, 'workload'>[] {
  return sameHardwareDevices(run.devices).flatMap((devices) => {
    const pairs = timedOnSameHardware(run, workload, devices);
    const answers = pairs.length > 0 ? [overall(pairs, devices[0].name), ...farApart(pairs)] : [];
    return [...answers, ...oneSided(run, workload, devices)].map((answer) => ({ ...answer, deviceId: null }));
  });
}

function timeCell({ seconds, warnings }: TimedResult): Cell {
  return { text: formatSeconds(seconds.median), aside: formatUncertainty(seconds), warnings };
}

const VERDICT_CELLS: Record<TimedOnSameHardware['verdict'], Cell> = {
  faster: { text: 'CUDA is faster' },
  slower: { text: 'OpenCL is faster' },
  same: { text: 'same', tone: 'muted' },
  inconclusive: { text: 'inconclusive', tone: 'muted' },
};

function sections(run: Run, workload: WorkloadInfo): SimpleSection[] {
  return sameHardwareDevices(run.devices).flatMap((devices) => {
    const pairs = timedOnSameHardware(run, workload, devices);
    if (pairs.length === 0) return [];
    const rows = pairs.slice(0, MAX_ROWS).map(({ name, opencl, cuda, speedup, verdict }) => ({
      cells: [{ text: name }, timeCell(opencl), timeCell(cuda), { text: formatRatio(speedup) }, VERDICT_CELLS[verdict]],
    }));
    const numeric = ['OpenCL', 'CUDA', "CUDA's speed-up"].map((title) => ({ title, isNumeric: true }));
    return {
      title: `OpenCL against CUDA on ${devices[0].name}`,
      caption:
        pairs.length > rows.length
          ? `The ${rows.length} of ${pairs.length} cases that are farthest apart.`
          : 'The cases that are farthest apart come first.',
      table: { columns: [{ title: 'Case' }, ...numeric, { title: 'Verdict' }], rows },
    };
  });
}

export const apisStudy = { findings, sections } satisfies Study;
