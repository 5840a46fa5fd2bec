import type { TimedCase } from '../../analysis/compare/matching.ts';
import { judgeBests } from '../../analysis/compare/pairs.ts';
import { tendencyOf } from '../../analysis/compare/tendency.ts';
import { geometricMean } from '../../analysis/statistics/statistics.ts';
import { areSameHardware, deviceLabel } from '../../model/devices/device.ts';
import type { Run } from '../../model/results/run.ts';
import type { Answer } from '../../model/workloads/study.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import { contrastClause, kindOf } from './contrast.ts';

/** The leading device against each other, both with their fastest variants. One card's APIs have a study of their own. */
export function deviceAnswers(run: Run, workload: WorkloadInfo, byDevice: TimedCase[][]): Answer[] {
  const sides = run.devices.flatMap((device) => {
    const cases = byDevice.find(([{ result }]) => result.device.id === device.id);
    return cases ? { device, cases, name: deviceLabel(device, run.devices) } : [];
  });
  if (sides.length < 2) return [];
  const paceOf = (cases: TimedCase[]): number =>
    geometricMean(judgeBests(workload, sides[0].cases, cases).map(({ speedup }) => speedup)) || 0;
  const [leader, ...others] = sides
    .map((side) => ({ ...side, pace: paceOf(side.cases) }))
    .sort((a, b) => b.pace - a.pace);
  return others.flatMap(({ device, cases, name }) => {
    const judgements = areSameHardware(device, leader.device) ? [] : judgeBests(workload, cases, leader.cases);
    if (judgements.length === 0) return [];
    const tendency = tendencyOf(judgements);
    const headline = `${contrastClause(leader.name, name, tendency)}.`;
    return { kind: kindOf([tendency]), text: `with each at its best, ${headline}`, lead: { headline } };
  });
}
