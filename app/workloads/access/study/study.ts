import type { TimedCase } from '../../../analysis/compare/contrast.ts';
import { casesByDevice, findingsByDevice, groupsOf, having, onDevice } from '../../../analysis/findings/pairs.ts';
import type { ChartChoice } from '../../../model/chart.ts';
import type { Result } from '../../../model/results/result.ts';
import type { Params, WorkloadInfo } from '../../../model/workloads/workload.ts';
import { buildChart } from '../../../present/charts/chart.ts';
import type { Exhibit, Study } from '../../../present/studies/study.ts';
import { ACCESS_QUESTIONS } from './answers.ts';
import { imageContrasts } from './images.ts';

/** For each question. A wide sweep has the rest in its charts. */
const MAX_SENTENCES = 3;

/** More than this are better seen in the run's own chart, which has filters. */
const MAX_POINTS = 48;

/** A result as a chart should file it: under other values, and without its work-group. */
function filedAs({ result }: TimedCase, values: Params): Result {
  const params = Object.fromEntries(Object.entries(result.params).filter(([id]) => id !== 'group'));
  return { ...result, params: { ...params, ...values } };
}

function exhibitsOf(workload: WorkloadInfo, cases: TimedCase[]): Exhibit[] {
  const exhibit = (
    title: string,
    caption: string,
    results: Result[],
    choice: Omit<ChartChoice, 'metric'>,
  ): Exhibit[] => {
    if (results.length < 2 || results.length > MAX_POINTS) return [];
    const chart = buildChart(workload, results, { ...choice, metric: workload.metrics[0].id });
    return [{ title: title + onDevice(cases), caption, chart }];
  };
  /** Those that have a partner which differs only on these axes. */
  const partnered = (among: TimedCase[], free: string[]): Result[] =>
    groupsOf(workload, among, free).flatMap((group) =>
      group.cases.length > 1 ? group.cases.map(({ result }) => result) : [],
    );
  const indexed = cases.filter(({ result }) => 'order' in result.params);
  const inGrids = ['buffer2d', 'tiled'].flatMap((layout) => having(cases, { layout }));
  return [
    ...exhibit(
      'Gather against scatter',
      'Both move the same bytes through the same indices. A gather writes in order, as a Brook output stream does.',
      partnered(indexed, ['pattern']),
      { kind: 'bars', x: 'order', series: 'pattern' },
    ),
    ...exhibit(
      'Images against buffers',
      'For each pattern, the fastest case in a buffer of rows and the fastest in an image.',
      imageContrasts(workload, cases).flatMap(({ buffer, image }) => [
        filedAs(buffer, { layout: 'buffer' }),
        filedAs(image, { layout: 'image' }),
      ]),
      { kind: 'bars', x: 'pattern', series: 'layout' },
    ),
    ...exhibit(
      'Bandwidth by stride',
      'Only the bytes that the kernel asks for count. The rest of each cache line is fetched all the same.',
      partnered(having(cases, { pattern: 'strided' }), ['stride']),
      { kind: 'lines', x: 'stride', series: null },
    ),
    ...exhibit(
      '2-D data against 2-D threads',
      'From one colour to the next only the shape of the work-group changes; from buffer2d to tiled, only the storage.',
      partnered(inGrids, ['layout', 'group']),
      { kind: 'bars', x: 'pattern', series: 'group' },
    ),
  ];
}

export const accessStudy: Study = {
  workload: 'access',
  standsAlone: true,
  findings: (run, workload) =>
    findingsByDevice(run, workload, (cases) =>
      ACCESS_QUESTIONS.flatMap((each) => each.answers(cases, workload).slice(0, MAX_SENTENCES)),
    ),
  exhibits: (run, workload) => casesByDevice(run, workload).flatMap((cases) => exhibitsOf(workload, cases)),
};
