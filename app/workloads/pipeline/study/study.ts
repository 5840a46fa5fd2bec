import type { TimedCase } from '../../../analysis/compare/matching.ts';
import { casesByDevice, fastest, groupsOf, having, onDevice } from '../../../analysis/compare/pairs.ts';
import type { Study } from '../../../analysis/study.ts';
import { formatParams, formatSeconds } from '../../../model/format.ts';
import { TIME_METRIC } from '../../../model/results/result.ts';
import type { Cell } from '../../../model/table.ts';
import { capitalised } from '../../../model/wording.ts';
import type { SimpleSection } from '../../../model/workloads/study.ts';
import type { WorkloadInfo } from '../../../model/workloads/workload.ts';
import { buildChart } from '../../../present/charts/chart.ts';
import { RECOMPILED_ITERATIONS } from '../info.ts';
import { pipelineAnswers, ROUTE_NAMES, timeForMany } from './answers.ts';

/** More problems than this are better seen in the run's own chart, which has filters. */
const MAX_PROBLEMS = 3;

function routeChart(workload: WorkloadInfo, cases: TimedCase[]): SimpleSection[] {
  const results = cases
    .filter(({ result }) => result.params.route !== 'recompile')
    .map(({ result }) => ({ ...result, params: { sync: 'finish', ...result.params } }));
  if (results.length < 2) return [];
  const chart = buildChart(cases[0].run, workload, results, {
    kind: 'bars',
    x: 'route',
    series: 'sync',
    metric: TIME_METRIC.id,
  });
  const caption = [
    'finish waits on every iteration, flush sends each without waiting, and batch waits once for many.',
    ...(having(cases, { route: 'host' }).length > 0 ? ['A trip through the host must always wait.'] : []),
    ...(results.length < cases.length ? ['Recompiling is too slow to share this scale.'] : []),
  ].join(' ');
  return [{ title: 'Time for one iteration', caption, chart }];
}

function routeTable(cases: TimedCase[]): SimpleSection[] {
  const patterns = [...new Set(cases.map(({ result }) => result.params.pattern))];
  const cellOf = (best?: TimedCase): Cell => {
    if (!best) return { text: '–' };
    const { seconds, params, warnings } = best.result;
    return {
      text: timeForMany(best),
      warnings,
      aside: `(${formatSeconds(seconds.median)} each${params.sync ? `, ${params.sync}` : ''})`,
    };
  };
  const rows = Object.entries(ROUTE_NAMES).flatMap(([route, name]) => {
    const own = having(cases, { route });
    const aside = route === 'recompile' ? `(only ${RECOMPILED_ITERATIONS} iterations ran)` : undefined;
    const cells = patterns.map((pattern) => cellOf(fastest(having(own, { pattern }))));
    return own.length > 0 ? { cells: [{ text: capitalised(name), aside }, ...cells] } : [];
  });
  const columns = [
    { title: 'Route' },
    ...patterns.map((pattern) => ({ title: capitalised(`${pattern} reads`), isNumeric: true })),
  ];
  const caption = 'Each route with its fastest way of waiting, scaled from the iterations that ran.';
  return rows.length > 1 ? [{ title: 'Time for 100,000 iterations', caption, table: { columns, rows } }] : [];
}

function sectionsOf(workload: WorkloadInfo, cases: TimedCase[]): SimpleSection[] {
  const problems = groupsOf(workload, cases, ['pattern', 'route', 'sync', 'batch']);
  if (problems.length > MAX_PROBLEMS) return [];
  return problems.flatMap(({ cases: own, axes }) => {
    const scope = onDevice(own) + (axes.length > 0 ? `, ${formatParams(own[0].result.params, axes)}` : '');
    return [...routeChart(workload, own), ...routeTable(own)].map((section) => ({
      ...section,
      title: section.title + scope,
    }));
  });
}

export const pipelineStudy: Study = {
  standsAlone: true,
  answers: pipelineAnswers,
  sections: (run, workload) => casesByDevice(run, workload).flatMap((cases) => sectionsOf(workload, cases)),
};
