// Whether the same kernel is faster through one API than through another, on one card.
import {
  apiNamesOf,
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

function overall(pairs: TimedOnSameHardware[], devices: SameHardware<Device>): Answer {
  const [usual, other] = apiNamesOf(devices);
  const tendency = tendencyOf(pairs);
  const share = (verdict: string): string =>
    shareOf(pairs.filter((pair) => pair.verdict === verdict).length, pairs.length, 'case');
  const claims = {
    faster: `${other} is ${tendency.ratios} as fast as ${usual} in ${share('faster')}`,
    slower: `${usual} is ${tendency.ratios} as fast as ${other} in ${share('slower')}`,
    mixed: `${other} is faster in ${share('faster')} and ${usual} in ${share('slower')}`,
    same: `${other} is as fast as ${usual} in ${share('same')}`,
    inconclusive: `${other} cannot be told from ${usual} (${formatRatioRange(pairs.map(({ speedup }) => speedup))})`,
  };
  return {
    kind: kindOf([tendency]),
    text: `On ${devices[0].name}, with the same source and matched math modes, ${flagged(claims[tendency.verdict], tendency)}.`,
  };
}

function farApart(pairs: TimedOnSameHardware[], [usual, other]: SameHardware<string>): Answer[] {
  const far = pairs.filter((pair) => leadOf(pair) > FAR_APART && ['faster', 'slower'].includes(pair.verdict));
  // A lone verdict among many pairs may be chance.
  if (far.length === 0 || pairs.length === 1 || tendencyOf(pairs).verdict === 'inconclusive') return [];
  const named = far
    .slice(0, MAX_NAMED)
    .map((pair) => `${flagged(pair.name, pair)} (${pair.speedup > 1 ? other : usual} by ${formatRatio(leadOf(pair))})`);
  const rest = far.length > named.length ? [plural(far.length - named.length, 'other case')] : [];
  return [{ kind: 'effect', text: `The two APIs are more than 10 % apart for ${listOf([...named, ...rest])}.` }];
}

function oneSided(run: Run, workload: WorkloadInfo, devices: SameHardware<Device>): Answer[] {
  const all = sameHardwareResults(run, workload.id, devices);
  return apiNamesOf(devices).flatMap((api, side) => {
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
    const answers = pairs.length > 0 ? [overall(pairs, devices), ...farApart(pairs, apiNamesOf(devices))] : [];
    return [...answers, ...oneSided(run, workload, devices)].map((answer) => ({ ...answer, deviceId: null }));
  });
}

function timeCell({ seconds, warnings }: TimedResult): Cell {
  return { text: formatSeconds(seconds.median), aside: formatUncertainty(seconds), warnings };
}

function verdictCell(verdict: TimedOnSameHardware['verdict'], [usual, other]: SameHardware<string>): Cell {
  if (verdict === 'same' || verdict === 'inconclusive') return { text: verdict, tone: 'muted' };
  return { text: `${verdict === 'faster' ? other : usual} is faster` };
}

function sections(run: Run, workload: WorkloadInfo): SimpleSection[] {
  return sameHardwareDevices(run.devices).flatMap((devices) => {
    const pairs = timedOnSameHardware(run, workload, devices);
    if (pairs.length === 0) return [];
    const [usual, other] = apiNamesOf(devices);
    const rows = pairs.slice(0, MAX_ROWS).map(({ name, first, second, speedup, verdict }) => ({
      cells: [
        { text: name },
        timeCell(first),
        timeCell(second),
        { text: formatRatio(speedup) },
        verdictCell(verdict, [usual, other]),
      ],
    }));
    const numeric = [usual, other, `${other}'s speed-up`].map((title) => ({ title, isNumeric: true }));
    return {
      title: `${usual} against ${other} on ${devices[0].name}`,
      caption:
        pairs.length > rows.length
          ? `The ${rows.length} of ${pairs.length} cases that are farthest apart.`
          : 'The cases that are farthest apart come first.',
      table: { columns: [{ title: 'Case' }, ...numeric, { title: 'Verdict' }], rows },
    };
  });
}

export const apisStudy = { findings, sections } satisfies Study;
