import type { TimedCase } from '../../../analysis/compare/matching.ts';
import { casesByDevice, onDevice } from '../../../analysis/compare/pairs.ts';
import type { Study } from '../../../analysis/study.ts';
import { hasWarning } from '../../../analysis/findings/warnings.ts';
import type { ChartData } from '../../../model/chart.ts';
import { apiName, can } from '../../../model/devices/device.ts';
import { formatAxisValue, formatSeconds } from '../../../model/format.ts';
import { TIME_METRIC } from '../../../model/results/result.ts';
import type { Run } from '../../../model/results/run.ts';
import type { Cell } from '../../../model/table.ts';
import { capitalised } from '../../../model/wording.ts';
import type { SimpleSection } from '../../../model/workloads/study.ts';
import type { WorkloadInfo } from '../../../model/workloads/workload.ts';
import { buildChart } from '../../../present/charts/chart.ts';
import { subjectOf } from '../../../present/charts/subject.ts';
import { LINK_RATES, type Method } from '../stages.ts';
import { offloadAnswers } from './answers.ts';
import {
  againstHost,
  breakEvenOf,
  isZeroCopy,
  kernelsToWin,
  ROUND_TRIPS,
  secondsOf,
  sharesOf,
  sizesOf,
  type Size,
} from './readings.ts';

const PARTS = ['Upload', 'Kernel', 'Download', 'Calls and waiting'];

function nameOf(method: Method, sizes: Size[]): string {
  return sizes.some((size) => size[method] && isZeroCopy(size[method].result)) ? `${method} (zero-copy)` : method;
}

function stackedChart(sizes: Size[], workload: WorkloadInfo, run: Run): SimpleSection[] {
  const rows = ROUND_TRIPS.flatMap((method) =>
    sizes.flatMap(({ n, [method]: trip }) => {
      const shares = trip && sharesOf(trip);
      return shares ? { label: `${nameOf(method, sizes)}, ${formatAxisValue(n)}`, trip, shares } : [];
    }),
  );
  if (rows.length === 0) return [];
  const title = 'Where the time goes';
  const chart: ChartData = {
    kind: 'stacked',
    title: `${title} (%)`,
    subject: subjectOf(
      run,
      workload,
      rows.map(({ trip }) => trip.result),
    ),
    categoryTitle: 'Method and elements',
    seriesTitle: 'Stage',
    valueTitle: 'Share of the round trip (%)',
    unit: '%',
    valueScale: 'linear',
    categories: rows.map(({ label, trip }) => ({ label, total: formatSeconds(secondsOf(trip)) })),
    series: PARTS.map((label, part) => ({
      label,
      points: rows.map(({ trip, shares }, category) => ({
        category,
        index: trip.result.index,
        isWarned: hasWarning(trip.result),
        value: shares[part],
        interval: null,
      })),
    })),
  };
  const { result } = rows[0].trip;
  const device = run.devices.find(({ id }) => id === result.device.id);
  const caption =
    'Each bar is one round trip, with its time beside it. The stages come from separate, traced trips; those that overlap share the bar in proportion.' +
    (device && can(device, 'timed-calls')
      ? ` ${apiName(device.api)}'s events count a stage's own call as part of it.`
      : '');
  return [{ title, caption, chart }];
}

function reuseTable(sizes: Size[]): SimpleSection[] {
  const compared = sizes.filter(({ host }) => host);
  const methods = ROUND_TRIPS.filter((method) => compared.some((size) => size[method]));
  if (methods.length === 0) return [];
  const timeCell = (each?: TimedCase): Cell =>
    each ? { text: formatSeconds(secondsOf(each)), warnings: each.result.warnings } : { text: '–' };
  const tripCell = (size: Size, method: Method): Cell => {
    const count = size[method] && kernelsToWin(size, size[method]);
    const wins = againstHost([size], [method]).at(0)?.verdict === 'faster';
    return {
      ...timeCell(size[method]),
      aside: (count && `(${count.toLocaleString('en-US')})`) || undefined,
      tone: wins ? 'good' : undefined,
    };
  };
  const breakEvenCell = (method: Method): Cell => {
    const contrasts = againstHost(sizes, [method]);
    const breakEven = breakEvenOf(contrasts);
    if (breakEven) return { text: formatAxisValue(breakEven.n), tone: 'good' };
    return { text: contrasts.at(-1)?.verdict === 'inconclusive' ? 'unclear' : 'none', tone: 'muted' };
  };
  const titles = ['Host loop', 'Resident kernel', ...methods.map((method) => nameOf(method, sizes))];
  const table = {
    columns: [{ title: 'Elements' }, ...titles.map((title) => ({ title: capitalised(title), isNumeric: true }))],
    rows: [
      ...compared.map((size) => ({
        cells: [
          { text: formatAxisValue(size.n) },
          ...[size.host, size.resident].map(timeCell),
          ...methods.map((method) => tripCell(size, method)),
        ],
      })),
      { startsGroup: true, cells: [{ text: 'Break-even' }, { text: '' }, { text: '' }, ...methods.map(breakEvenCell)] },
    ],
  };
  const caption =
    'The time of a round trip. In brackets, how many kernels must reuse the data on the device before it beats as many host loops.';
  return [{ title: 'When the device wins', caption, table }];
}

function sizeChart(sizes: Size[], workload: WorkloadInfo, run: Run): SimpleSection[] {
  if (sizes.length < 2) return [];
  const methods: Method[] = ['host', 'resident', ...ROUND_TRIPS];
  const results = sizes.flatMap((size) => methods.flatMap((method) => size[method]?.result ?? []));
  const chart = buildChart(run, workload, results, { kind: 'lines', x: 'n', series: 'method', metric: TIME_METRIC.id });
  const caption = "A method breaks even where its line drops below the host's. The resident line has no transfers.";
  return [{ title: 'Time against size', caption, chart }];
}

export const offloadStudy: Study = {
  standsAlone: true,
  answers: offloadAnswers,
  sections: (run, workload) =>
    casesByDevice(run, workload).flatMap((cases) =>
      [sizeChart, stackedChart, reuseTable]
        .flatMap((make) => make(sizesOf(cases), workload, run))
        .map((section) => ({ ...section, title: section.title + onDevice(cases) })),
    ),
  headlines: [
    {
      label: 'Upload',
      metric: LINK_RATES.upload.id,
      among: { method: ['pageable', 'pinned'] },
      size: 'n',
      detail: ['n'],
    },
  ],
  doesOtherWork: isZeroCopy,
};
