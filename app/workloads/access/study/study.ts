import type { TimedCase } from '../../../analysis/compare/matching.ts';
import { casesByDevice, groupsOf, having, onDevice } from '../../../analysis/compare/pairs.ts';
import type { Study } from '../../../analysis/study.ts';
import type { Result } from '../../../model/results/result.ts';
import type { SimpleSection } from '../../../model/workloads/study.ts';
import type { Params, WorkloadInfo } from '../../../model/workloads/workload.ts';
import { buildChart } from '../../../present/charts/chart.ts';
import type { ChartChoice } from '../../../present/charts/choice.ts';
import { imageAnswers, imageContrasts } from './images.ts';
import { disorderAnswers, scatterAnswers } from './scatter.ts';
import { strideAnswers } from './strides.ts';
import { twoDimensionalAnswers } from './two-dimensions.ts';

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
    const chart = buildChart(cases[0].run, workload, results, { ...choice, metric: workload.metrics[0].id });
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
      'Sorted against shuffled accesses',
      'A gather reads through a list of indices, and a scatter writes through it. Both move the same bytes.',
      partnered(indexed, ['pattern', 'order']),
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
  answers(cases, workload) {
    const topics = [disorderAnswers, strideAnswers, twoDimensionalAnswers, imageAnswers, scatterAnswers].map(
      (answersOf) => answersOf(cases, workload).slice(0, MAX_SENTENCES),
    );
    // Every topic is heard once before any is heard twice. Only the first two are about the question itself.
    const answers = [...topics.flatMap((own) => own.slice(0, 1)), ...topics.flatMap((own) => own.slice(1))];
    return answers.map((answer, at) => ({ ...answer, isAside: at > 1 }));
  },
  sections: (run, workload) => casesByDevice(run, workload).flatMap((cases) => sectionsOf(workload, cases)),
};
