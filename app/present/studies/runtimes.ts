// Which runtime makes the most of one CPU, and what each way of writing or building a kernel gains on each.
import { judgeCases, projectionKey } from '../../analysis/compare/matching.ts';
import { errorMetricOf } from '../../analysis/findings/readings.ts';
import type { Study } from '../../analysis/findings/study.ts';
import { flagged } from '../../analysis/findings/warnings.ts';
import { bestFirst } from '../../analysis/ranking/elimination.ts';
import type { Device } from '../../model/devices/device.ts';
import { formatMetric, formatNumber, formatParams } from '../../model/format.ts';
import type { Finding } from '../../model/results/comparison.ts';
import { headlineOf } from '../../model/results/metrics.ts';
import { estimateOf, isTimed, type Result } from '../../model/results/result.ts';
import type { Run } from '../../model/results/run.ts';
import type { Cell, Table } from '../../model/table.ts';
import { formatRatio, listOf } from '../../model/wording.ts';
import { paramsKey, varyingIds } from '../../model/workloads/axes.ts';
import type { SimpleSection } from '../../model/workloads/study.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import { changesOf, type Change } from './runtimes-gains.ts';
import { changeFindings, changeName, gainCell, plainName, runtimeName } from './runtimes-wording.ts';

const MAX_VARIANT_ROWS = 40;
const MAX_PROBLEM_SENTENCES = 3;

interface RuntimeGroup {
  run: Run;
  workload: WorkloadInfo;
  devices: Device[];
  results: Result[];
}

/** The runtimes of each CPU that has several in the run. Where the workload's study asks, any device counts. */
function runtimeGroupsOf(run: Run, workload: WorkloadInfo): RuntimeGroup[] {
  const own = run.results.filter((result) => result.workload === workload.id);
  const used = run.devices.filter(({ id }) => own.some((result) => result.device.id === id && isTimed(result)));
  const cpus = used.filter(({ kind, platform }) => kind === 'cpu' && platform !== 'Oclgrind');
  const shared = [...Map.groupBy(cpus, ({ host }) => host).values()].filter(({ length }) => length > 1);
  return (run.studies?.get(workload.id)?.comparesEveryDevice && used.length > 0 ? [used] : shared).map((devices) => {
    return { run, workload, devices, results: own.filter(({ device }) => devices.some(({ id }) => id === device.id)) };
  });
}

/** The ids of the devices on which this study tells what each variant gains. */
export function devicesInMatrix(run: Run, workload: WorkloadInfo): string[] {
  return runtimeGroupsOf(run, workload).flatMap(({ devices }) => devices.map(({ id }) => id));
}

const changesIn = ({ run, workload, devices, results }: RuntimeGroup): Change[] =>
  changesOf(run, workload, devices, results);

function problemsOf({ workload, results }: RuntimeGroup): { name: string; results: Result[] }[] {
  const axes = varyingIds(workload, results, 'problem');
  const problems = Map.groupBy(results, ({ params }) => projectionKey(params, axes));
  return [...problems.values()].map((own) => ({ name: formatParams(own[0].params, axes), results: own }));
}

function variantName({ workload, results }: RuntimeGroup, { params }: Result): string {
  return formatParams(params, varyingIds(workload, results, 'variant'));
}

/** Each runtime at its own best, since the best variant on one is often not the best on another. */
function leaderFindings(group: RuntimeGroup): Omit<Finding, 'workload'>[] {
  const { run, devices } = group;
  const isOnCpu = ({ device }: Result): boolean => devices.some(({ id, kind }) => id === device.id && kind === 'cpu');
  return problemsOf(group)
    .slice(0, MAX_PROBLEM_SENTENCES)
    .flatMap(({ name, results }) => {
      const timed = bestFirst(results.filter(isTimed).filter(isOnCpu));
      const bests = [...Map.groupBy(timed, ({ device }) => device.id).values()].map(([result]) => {
        const device = devices.find(({ id }) => id === result.device.id) as Device;
        const variant = variantName(group, result);
        return { result, device, variant };
      });
      const common = bests.every(({ variant }) => variant === bests[0].variant) ? bests.at(0)?.variant : '';
      const [leader, ...rest] = bests.map(({ result, device, variant }) => {
        return {
          result,
          device,
          name: flagged(runtimeName(device, devices) + (variant === common ? '' : ` with ${variant}`), result),
        };
      });
      const rivals = rest
        .filter(({ device }) => device.host === leader.device.host)
        .map((rival) => ({
          ...rival,
          ...judgeCases({ run, result: rival.result }, { run, result: leader.result }, null, timed.length),
        }));
      if (rivals.length === 0) return [];
      const beaten = rivals.filter(({ verdict }) => verdict === 'faster');
      const level = rivals.filter((rival) => !beaten.includes(rival));
      const clauses = [
        beaten.length > 0 &&
          `is ${listOf(beaten.map((rival) => `${formatRatio(rival.speedup)} as fast as ${rival.name}`))}`,
        level.length > 0 &&
          `cannot be told from ${listOf(
            level.map((rival) => rival.name),
            'or',
          )}`,
      ];
      const scope = (name && ` for ${name}`) + (common ? `, which is ${common}` : '');
      const text = `With each runtime at its best${scope}, ${leader.name} ${clauses.filter(Boolean).join(', but ')}.`;
      return { kind: beaten.length > 0 ? 'best' : 'unclear', deviceId: null, text };
    });
}

function runtimeColumns({ devices }: RuntimeGroup): Table['columns'] {
  return devices.map((device) => ({ title: runtimeName(device, devices), isNumeric: true }));
}

function gainsSection(group: RuntimeGroup): SimpleSection[] {
  const changes = changesIn(group);
  const rows = changes.map((change, at) => ({
    startsGroup: at > 0 && change.axis !== changes[at - 1].axis,
    cells: [
      { text: changeName(change) },
      { text: plainName(change), tone: 'muted' as const },
      ...group.devices.map((device) => gainCell(change.gains.find((gain) => gain.device === device))),
    ],
  }));
  const accuracy = errorMetricOf(group.workload)
    ? ' The error is given where it more than doubled, beyond any noise.'
    : '';
  const caption = `Speed as a multiple, over the cases that differ in nothing else.${accuracy}`;
  const columns = [{ title: 'Change' }, { title: 'Against' }, ...runtimeColumns(group)];
  return rows.length > 0 ? [{ title: 'What each change gains', caption, table: { columns, rows } }] : [];
}

function matrixSection(group: RuntimeGroup): SimpleSection[] {
  const { workload, devices, results } = group;
  if (devices.length < 2) return [];
  const [headline, error] = [headlineOf(workload, results), errorMetricOf(workload)];
  const cellOf = (result: Result | undefined, peers: Result[]): Cell => {
    const estimate = result && estimateOf(result, headline);
    if (!result || !estimate) return { text: result?.status ?? '–', tone: 'muted' };
    const [best] = bestFirst(peers.filter(isTimed).filter(({ device }) => device.id === result.device.id));
    const aside = error && error.id in result.metrics ? `(${formatNumber(result.metrics[error.id])})` : undefined;
    return {
      text: formatMetric(estimate.value, headline),
      aside,
      warnings: result.warnings,
      tone: result === best ? 'good' : undefined,
    };
  };
  const rows = problemsOf(group).flatMap((problem, problemAt) =>
    [...Map.groupBy(problem.results, ({ params }) => paramsKey(params)).values()].map((cases, at) => ({
      problem,
      cases,
      startsGroup: problemAt > 0 && at === 0,
    })),
  );
  const shown = rows.slice(0, MAX_VARIANT_ROWS).map(({ problem, cases, startsGroup }) => ({
    startsGroup,
    cells: [
      { text: `${problem.name} ${variantName(group, cases[0])}`.trim() || workload.id },
      ...devices.map(({ id }) =>
        cellOf(
          cases.find(({ device }) => device.id === id),
          problem.results,
        ),
      ),
    ],
  }));
  const cut = rows.length > shown.length ? ` These are the first ${shown.length} of ${rows.length} variants.` : '';
  const errors = error ? ` The ${error.label.toLowerCase()} is in brackets.` : '';
  const caption = `${headline.label} of each variant on each runtime.${errors}${cut}`;
  return [
    {
      title: 'Runtime by variant',
      caption,
      table: { columns: [{ title: 'Variant' }, ...runtimeColumns(group)], rows: shown },
    },
  ];
}

export const runtimesStudy = {
  findings: (run, workload) =>
    runtimeGroupsOf(run, workload).flatMap((group) => [
      ...leaderFindings(group),
      ...changeFindings(changesIn(group), group.devices),
    ]),
  sections: (run, workload) =>
    runtimeGroupsOf(run, workload).flatMap((group) => [...gainsSection(group), ...matrixSection(group)]),
} satisfies Study;
