import type { TimedCase } from '../../../analysis/compare/contrast.ts';
import {
  casesByDevice,
  findingsByDevice,
  groupsOf,
  having,
  judgePairs,
  kindOf,
  onDevice,
  predicateOf,
  tendencyOf,
  type Tendency,
} from '../../../analysis/findings/pairs.ts';
import type { Study } from '../../../analysis/findings/study.ts';
import { formatParams } from '../../../model/format.ts';
import { listOf } from '../../../model/wording.ts';
import type { Answer } from '../../../model/workloads/study.ts';
import type { WorkloadInfo } from '../../../model/workloads/workload.ts';
import { buildChart } from '../../../present/charts/chart.ts';

const RIVALS = { private: 'copying the data to private memory', generic: 'a generic pointer' };
const MAX_DETAILS = 4;

function rivalsOf(cases: TimedCase[]): (Tendency & { clause: string })[] {
  return Object.entries(RIVALS).flatMap(([method, name]) => {
    const pairs = judgePairs(having(cases, { method: 'template' }), having(cases, { method }), ['method']);
    if (pairs.length === 0) return [];
    const tendency = tendencyOf(pairs);
    return { ...tendency, clause: `${name} ${predicateOf(tendency)}` };
  });
}

function lacksGeneric([{ run, result }]: TimedCase[]): boolean {
  const tried = run.results.filter(
    ({ workload, device, params }) =>
      workload === result.workload &&
      device.id === result.device.id &&
      params.method === 'generic' &&
      params.space !== 'constant',
  );
  return tried.length > 0 && tried.every(({ status }) => status === 'unsupported');
}

function methodAnswers(cases: TimedCase[], workload: WorkloadInfo): Answer[] {
  const rivals = rivalsOf(cases);
  if (rivals.length === 0) return [];
  const clauses = listOf(rivals.map(({ clause }) => clause));
  const lack = lacksGeneric(cases) ? ' This device has no generic address space.' : '';
  const overall = {
    kind: kindOf(rivals),
    text: `write it once, and let a template make the three copies. Against those, ${clauses}.${lack}`,
  };
  const settings = groupsOf(workload, cases, ['space', 'method']);
  if (settings.length < 2 || settings.length > MAX_DETAILS) return [overall];
  const details = settings.flatMap(({ cases: own, axes }) => {
    const here = rivalsOf(own);
    const text = `with ${formatParams(own[0].result.params, axes)}, ${listOf(here.map(({ clause }) => clause))}.`;
    return here.length > 0 ? { kind: kindOf(here), text } : [];
  });
  return [overall, ...details];
}

function spaceAnswers(cases: TimedCase[]): Answer[] {
  const specialised = (space: string): TimedCase[] => having(cases, { method: 'template', space });
  const spaces = ['local', 'constant'].flatMap((space) => {
    const pairs = judgePairs(specialised('global'), specialised(space), ['space']);
    return pairs.length > 0 ? { space, ...tendencyOf(pairs) } : [];
  });
  const clauses = listOf(spaces.map((each) => `a ${each.space} one ${predicateOf(each)}`));
  return spaces.length > 0 ? [{ kind: kindOf(spaces), text: `against a table in global memory, ${clauses}.` }] : [];
}

export const addressSpacesStudy: Study = {
  standsAlone: true,
  findings: (run, workload) =>
    findingsByDevice(run, workload, (cases) => [...methodAnswers(cases, workload), ...spaceAnswers(cases)]),
  sections: (run, workload) =>
    casesByDevice(run, workload)
      .filter((cases) => cases.length > 1)
      .map((cases) => ({
        title: `One function in three address spaces${onDevice(cases)}`,
        caption:
          'Bars that stand together do the same arithmetic on the same table, and differ in how the function reaches it.',
        chart: buildChart(
          workload,
          cases.map(({ result }) => result),
          { kind: 'bars', x: 'space', series: 'method', metric: workload.metrics[0].id },
        ),
      })),
};
