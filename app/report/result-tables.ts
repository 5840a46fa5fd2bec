import { dimensionsOf, sliceBy, varies } from '../analysis/compare/dimensions.ts';
import { checkOf } from '../analysis/findings/checking.ts';
import { errorMetricOf, errorStandingsOf, formatComputed } from '../analysis/findings/readings.ts';
import { WarningList } from '../analysis/findings/warnings.ts';
import { boundName, formatShare, placeOf, provenanceOf, type Place } from '../analysis/roofline/roofline.ts';
import { SAMPLING_WAYS } from '../analysis/sampling.ts';
import { wasSlowedByOthers } from '../analysis/statistics/contention.ts';
import { deviceLabel } from '../model/devices/device.ts';
import { formatAxisValue, formatNumber, formatParams, formatSeconds, formatUncertainty } from '../model/format.ts';
import { headlineOf, metricsOf, metricTitle } from '../model/results/metrics.ts';
import {
  estimateOf,
  HOST_CLOCK_NOTE,
  isTimed,
  TIME_METRIC,
  type Result,
  type TimedResult,
} from '../model/results/result.ts';
import type { Run } from '../model/results/run.ts';
import type { Cell, Table } from '../model/table.ts';
import type { AxisValue, Metric, WorkloadInfo } from '../model/workloads/workload.ts';

/** The timed cases of one workload on one device. */
export interface ResultTable extends Table {
  device: string;
  /** The parameters that every row shares. */
  constants: string;
  /** Each once, under the name that the Check column gives it. */
  warnings: string[];
  /** Note 1 comes first. */
  notes: string[];
}

export const NOT_APPLICABLE: Cell = { text: '–', tone: 'muted' };

const MAX_VALUE_LENGTH = 28;

/** A long path keeps its end, which says most; the command that repeats the run has all of it. */
export function axisCell(value: AxisValue | undefined): Cell {
  if (value === undefined) return NOT_APPLICABLE;
  const text = formatAxisValue(value);
  const isLongPath = text.length > MAX_VALUE_LENGTH && /[/\\]/.test(text);
  return { text: isLongPath ? `…${text.slice(1 - MAX_VALUE_LENGTH)}` : text };
}

function metricCell(result: TimedResult, metric: Metric, isHeadline: boolean): Cell {
  if (metric === TIME_METRIC) {
    return { text: formatSeconds(result.seconds.median), aside: formatUncertainty(result.seconds) };
  }
  const estimate = estimateOf(result, metric);
  if (!estimate) return NOT_APPLICABLE;
  if (metric.better === 'neither') return { text: formatComputed(estimate.value) };
  const interval = isHeadline ? estimate.interval?.map(formatNumber).join('–') : undefined;
  return { text: formatNumber(estimate.value), aside: interval && `(${interval})` };
}

function shareCell(place: Place | undefined): Cell {
  return place ? { text: formatShare(place.share), aside: boundName(place) } : NOT_APPLICABLE;
}

export function checkCell(result: Result, run: Run, warnings: WarningList): Cell {
  const { isCorrect, label, tone } = checkOf(result, run);
  const mark = warnings.markOf(result);
  return { text: (isCorrect ? '✓' : label) + (mark && ` (${mark})`), tone };
}

function notesOf({ notes, fitsInCache, seconds }: TimedResult, run: Run): string[] {
  return [
    ...notes,
    ...(fitsInCache && !run.request.flushCache ? ['The working set may fit in cache.'] : []),
    ...(seconds.clock === 'host' && !notes.includes(HOST_CLOCK_NOTE) ? ['Timed with the host clock.'] : []),
    ...(seconds.method === 'held' ? [`Launches were ${SAMPLING_WAYS.held}.`] : []),
    ...(wasSlowedByOthers(seconds) ? ['Other programs took some of its cores.'] : []),
    ...(seconds.stopped === 'unfinished' ? ['Sampling did not finish.'] : []),
  ];
}

function deviceTable(run: Run, workload: WorkloadInfo, results: TimedResult[]): ResultTable {
  const dimensions = dimensionsOf(workload, results).filter(({ axis }) => axis);
  const shown = dimensions.filter(varies);
  const constants = dimensions.filter(({ values }) => values.length === 1);
  const metrics = metricsOf(workload, results);
  const headline = headlineOf(workload, results);
  const errorMetric = errorMetricOf(workload);
  const errorStandings = errorStandingsOf(workload, results);
  const notes = [...new Set(results.flatMap((result) => notesOf(result, run)))];
  const noteNumbers = new Map(notes.map((note, at) => [note, at + 1]));
  const warnings = new WarningList(results);
  const places = new Map(results.map((result) => [result, placeOf(run, result) ?? undefined]));
  const placed = [...places.values()].flatMap((place) => place ?? []);
  const hasPlaces = placed.length > 0;

  const cellsOf = (result: TimedResult): Cell[] => {
    const standing = errorStandings.get(result.index);
    const marks = notesOf(result, run).map((note) => noteNumbers.get(note));
    return [
      { text: String(result.index + 1), tone: 'muted' },
      ...shown.map((dimension) => axisCell(dimension.valueOf(result))),
      ...metrics.map((metric) => ({
        ...metricCell(result, metric, metric === headline),
        ...(metric === errorMetric && standing && { aside: `(${standing.text})` }),
      })),
      ...(hasPlaces ? [shareCell(places.get(result))] : []),
      checkCell(result, run, warnings),
      ...(notes.length > 0 ? [{ text: marks.join(', '), tone: 'muted' as const }] : []),
    ];
  };
  const problemAxes = shown.filter(({ axis }) => axis?.role === 'problem');
  return {
    device: deviceLabel(results[0].device, run.devices),
    constants: formatParams(Object.fromEntries(constants.map(({ id, values }) => [id, values[0]]))),
    warnings: warnings.lines,
    notes: hasPlaces ? [...notes, provenanceOf(run, results[0].device.id, placed)] : notes,
    columns: [
      { title: '#', isNumeric: true },
      ...shown.map(({ label }) => ({ title: label })),
      ...metrics.map((metric) => ({ title: metric === TIME_METRIC ? 'Time' : metricTitle(metric), isNumeric: true })),
      ...(hasPlaces ? [{ title: `Of ceiling (note ${notes.length + 1})`, isNumeric: true }] : []),
      { title: 'Check' },
      ...(notes.length > 0 ? [{ title: 'Notes' }] : []),
    ],
    rows: sliceBy(problemAxes, results).flatMap((problem) =>
      problem.results
        .filter(isTimed)
        .sort((a, b) => a.seconds.median - b.seconds.median)
        .map((result, place) => ({ cells: cellsOf(result), startsGroup: place === 0 && problem.results.length > 1 })),
    ),
  };
}

/** One table for each device, problem by problem, the fastest variant first. */
export function resultTables(run: Run, workload: WorkloadInfo): ResultTable[] {
  const timed = run.results.filter((result: Result) => result.workload === workload.id).filter(isTimed);
  return [...Map.groupBy(timed, ({ device }) => device.id).values()].map((own) => deviceTable(run, workload, own));
}
