import type { TimedCase } from '../../../analysis/compare/matching.ts';
import { caseName } from '../../../analysis/compare/names.ts';
import { casesByDevice, groupsOf, having, judgePairs, onDevice } from '../../../analysis/compare/pairs.ts';
import type { Study } from '../../../analysis/study.ts';
import type { Answer } from '../../../model/workloads/study.ts';
import type { WorkloadInfo } from '../../../model/workloads/workload.ts';
import { contrast, joined, type Contrasted } from '../../../present/answers/contrast.ts';
import { buildChart } from '../../../present/charts/chart.ts';

const RIVALS = { generic: 'a generic pointer', private: 'a private copy of the data' };
const MAX_DETAILS = 4;

function rivalsOf(cases: TimedCase[], workload: WorkloadInfo): (Contrasted & { method: string; name: string })[] {
  return Object.entries(RIVALS).flatMap(([method, name]) => {
    const pairs = judgePairs(workload, having(cases, { method: 'template' }), having(cases, { method }), ['method']);
    return contrast(name, 'a template', pairs).map((answer) => ({ ...answer, method, name }));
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

/** A template is more work to write, so it is advised only where the other ways are shown to cost something. */
function methodAnswers(cases: TimedCase[], workload: WorkloadInfo): Answer[] {
  const rivals = rivalsOf(cases, workload);
  const free = rivals.find(({ verdict }) => verdict === 'same' || verdict === 'faster');
  // A generic pointer cannot point into constant memory.
  const isPartial = free?.method === 'generic' && having(cases, { space: 'constant' }).length > 0;
  const headline = free
    ? `use ${free.name}${isPartial ? ', and a template for constant memory' : ''}.`
    : rivals.every(({ verdict }) => verdict === 'slower')
      ? 'let a template make a copy of it for each kind of memory.'
      : `no way is ${rivals.every(({ kind }) => kind === 'effect') ? 'always' : 'clearly'} fastest.`;
  const lack: Answer = { kind: 'no-effect', text: 'this device has no generic address space.' };
  return joined(rivals).flatMap((answer) => [
    { ...answer, lead: { headline, reason: answer.text } },
    ...(lacksGeneric(cases) ? [lack] : []),
  ]);
}

function detailAnswers(cases: TimedCase[], workload: WorkloadInfo): Answer[] {
  const settings = groupsOf(workload, cases, ['space', 'method']);
  if (settings.length < 2 || settings.length > MAX_DETAILS) return [];
  return settings.flatMap(({ cases: own, axes }) =>
    joined(rivalsOf(own, workload)).map(({ kind, text }) => ({
      kind,
      text: `for ${caseName(workload, own[0].result.params, axes)}, ${text}`,
      isAside: true,
    })),
  );
}

function spaceAnswers(cases: TimedCase[], workload: WorkloadInfo): Answer[] {
  const specialised = (space: string): TimedCase[] => having(cases, { method: 'template', space });
  return ['local', 'constant']
    .flatMap((space) =>
      contrast(
        `a table in ${space} memory`,
        'one in global memory',
        judgePairs(workload, specialised('global'), specialised(space), ['space']),
      ),
    )
    .map(({ kind, text }) => ({ kind, text, isAside: true }));
}

export const addressSpacesStudy: Study = {
  standsAlone: true,
  answers: (...given) => [methodAnswers, spaceAnswers, detailAnswers].flatMap((answersOf) => answersOf(...given)),
  sections: (run, workload) =>
    casesByDevice(run, workload)
      .filter((cases) => cases.length > 1)
      .map((cases) => ({
        title: `One function in three address spaces${onDevice(cases)}`,
        caption:
          'Bars that stand together do the same arithmetic on the same table, and differ in how the function reaches it.',
        chart: buildChart(
          run,
          workload,
          cases.map(({ result }) => result),
          { kind: 'bars', x: 'space', series: 'method', metric: workload.metrics[0].id },
        ),
      })),
};
