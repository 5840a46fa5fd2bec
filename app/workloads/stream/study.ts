import type { TimedCase } from '../../analysis/compare/matching.ts';
import type { Study } from '../../analysis/study.ts';
import type { Answer } from '../../model/workloads/study.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import { joined, versus, type Name } from '../../present/answers/contrast.ts';

function answers(cases: TimedCase[], workload: WorkloadInfo): Answer[] {
  const [type, otherType] = new Set(cases.map(({ result }) => String(result.params.type)));
  const widths = [...new Set(cases.map(({ result }) => result.params.width))].filter((width) => Number(width) > 1);
  const [vector, scalar]: Name[] =
    otherType || widths.length > 1 ? [{ plural: 'vectors' }, { plural: 'scalars' }] : [`${type}${widths[0]}`, type];
  const [first, ...others] = [
    ...versus(
      workload,
      cases,
      ['an image', { layout: ['image2d', 'image3d'] }],
      ['a buffer', { layout: ['buffer', 'buffer2d'] }],
    ),
    ...versus(workload, cases, [vector, { width: widths }], [scalar, { width: 1 }]),
    ...versus(workload, cases, ['2-D indexing', { layout: 'buffer2d' }], ['1-D', { layout: 'buffer' }]),
  ];
  return first ? [first, ...joined(others)] : [];
}

export const streamStudy: Study = { surveyAxes: { layout: ['buffer', 'buffer2d', 'image2d'] }, answers };
