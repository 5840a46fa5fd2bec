import type { TimedCase } from '../../../analysis/compare/contrast.ts';
import { casesByDevice, findingsByDevice, groupsOf, having, onDevice } from '../../../analysis/findings/pairs.ts';
import type { Study } from '../../../analysis/findings/study.ts';
import type { ChartChoice } from '../../../model/chart.ts';
import type { Result } from '../../../model/results/result.ts';
import type { SimpleSection } from '../../../model/workloads/study.ts';
import type { Params, WorkloadInfo } from '../../../model/workloads/workload.ts';
import { buildChart } from '../../../present/charts/chart.ts';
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

function sectionsOf(workload: WorkloadInfo, cases: TimedCase[]): SimpleSection[] {
  const section = (
    title: string,
    caption: string,
    results: Result[],
    choice: Omit<ChartChoice, 'metric'>,
  ): SimpleSection[] => {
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
    ...section(
      'Gather against scatter',
      'Both move the same bytes through the same indices. A gather writes in order, as a Brook output stream does.',
      partnered(indexed, ['pattern']),
      { kind: 'bars', x: 'order', series: 'pattern' },
    ),
    ...section(
      'Images against buffers',
      'For each pattern, the fastest case in a buffer of rows and the fastest in an image.',
      imageContrasts(workload, cases).flatMap(({ buffer, image }) => [
        filedAs(buffer, { layout: 'buffer' }),
        filedAs(image, { layout: 'image' }),
      ]),
      { kind: 'bars', x: 'pattern', series: 'layout' },
    ),
    ...section(
      'Bandwidth by stride',
      'Only the bytes that the kernel asks for count. The rest of each cache line is fetched all the same.',
      partnered(having(cases, { pattern: 'strided' }), ['stride']),
      { kind: 'lines', x: 'stride', series: null },
    ),
    ...section(
      '2-D data against 2-D threads',
      'From one colour to the next only the shape of the work-group changes; from buffer2d to tiled, only the storage.',
      partnered(inGrids, ['layout', 'group']),
      { kind: 'bars', x: 'pattern', series: 'group' },
    ),
  ];
}

export const accessStudy: Study = {
  standsAlone: true,
  findings: (run, workload) =>
    findingsByDevice(run, workload, (cases) =>
      ACCESS_QUESTIONS.flatMap((each) => each.answers(cases, workload).slice(0, MAX_SENTENCES)),
    ),
  sections: (run, workload) => casesByDevice(run, workload).flatMap((cases) => sectionsOf(workload, cases)),
  questions: ACCESS_QUESTIONS.map((each) => ({ ...each, answers: (...asked) => each.answers(...asked).slice(0, 1) })),
};
