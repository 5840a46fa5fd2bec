import type { TimedCase } from '../../analysis/compare/contrast.ts';
import type { Study } from '../../analysis/study.ts';
import type { Answer } from '../../model/workloads/study.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import { joined, versus, type Name } from '../../present/answers/contrast.ts';

function answers(cases: TimedCase[], workload: WorkloadInfo): Answer[] {
  const [type, otherType] = new Set(cases.map(({ result }) => String(result.params.type)));
  const [vector, scalar]: Name[] = otherType ? [{ plural: 'vectors of 4' }, { plural: 'scalars' }] : [`${type}4`, type];
  const [first, ...others] = [
    ...versus(
      workload,
      cases,
      ['an image', { layout: ['image2d', 'image3d'] }],
      ['a buffer', { layout: ['buffer', 'buffer2d'] }],
    ),
    ...versus(workload, cases, [vector, { width: 4 }], [scalar, { width: 1 }]),
    ...versus(workload, cases, ['2-D indexing', { layout: 'buffer2d' }], ['1-D', { layout: 'buffer' }]),
  ];
  return first ? [first, ...joined(others)] : [];
}

export const streamStudy: Study = { surveyAxes: { layout: ['buffer', 'buffer2d', 'image2d'] }, answers };
