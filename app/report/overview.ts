import { compareRuns } from '../analysis/compare/compare.ts';
import { deviceLabel, platformLabel } from '../model/devices/device.ts';
import { formatBytes, formatDuration } from '../model/format.ts';
import type { CompareRequest, Comparison } from '../model/results/comparison.ts';
import type { FullRun, Run } from '../model/results/run.ts';
import type { Table } from '../model/table.ts';
import { runTitle } from '../model/wording.ts';
import { machineFacts } from '../present/machines.ts';

export const METHOD: readonly string[] = [
  'Each case is checked before it is timed, and a wrong case gets no time. A tick means that expected values or an independent reference bear it out, and that it has no warning. A case that only agrees with another variant gets none, since the two can share a mistake.',
  'Cases are sampled in interleaved rounds, so drift favours none of them. Building and warm-up are not timed. Times come from device events unless a note says otherwise.',
  'A figure is the median of its samples. Its 95 % interval comes from the spread between rounds. Bytes count each read and write once, and a GB is 10⁹ bytes.',
  'A case is faster or slower only when the whole interval of the speed-up lies beyond a least effect, with more allowed for drift between separate runs. It is the same when the whole interval lies within 5 %. Inconclusive means that the timings can show neither a difference nor its absence.',
];

export function reportTitle(runs: Run[], comparison: Comparison | null): string {
  if (!comparison) return runTitle(runs[0]);
  if (comparison.by === 'run') return `Comparison of ${runs.length} runs`;
  const subject = runs.length === 1 ? runTitle(runs[0]) : `${runs.length} runs`;
  return `${subject}: ${comparison.by === 'axis' ? 'axis values' : 'devices'} compared`;
}

/** A report travels between time zones, so its times are in UTC. */
export function runFacts(run: Run): [name: string, value: string][] {
  const { id, startedAt, finishedAt, state, request } = run;
  const took = finishedAt ? `, took ${formatDuration((Date.parse(finishedAt) - Date.parse(startedAt)) / 1000)}` : '';
  const traits = [state !== 'finished' && state, request.quick && 'quick', request.flushCache && 'cache flushed'];
  return [
    ['Run', [id, ...traits, `Weir ${run.weirVersion}`].filter(Boolean).join(', ')],
    ['Started', `${startedAt.slice(0, 16).replace('T', ' ')} UTC${took}`],
    ...machineFacts(run),
  ];
}

export function devicesTable({ devices }: Run): Table {
  return {
    columns: [
      ...['Device', 'Platform', 'Driver'].map((title) => ({ title })),
      ...['Compute units', 'Memory'].map((title) => ({ title, isNumeric: true })),
    ],
    rows: devices.map((device) => ({
      cells: [
        {
          text: deviceLabel(device, devices),
          aside: device.kind === 'accelerator' ? device.kind : device.kind.toUpperCase(),
        },
        { text: platformLabel(device) },
        { text: device.driver },
        { text: String(device.computeUnits) },
        { text: formatBytes(device.memoryBytes) },
      ],
    })),
  };
}

/** As requested, or else each later run against the first, which is null for a single run. */
export function comparisonOf(runs: FullRun[], request?: CompareRequest): Comparison | null {
  if (!request && runs.length < 2) return null;
  const results = runs.flatMap((run) => run.results);
  const sources = new Map(results.map(({ sourceHash, evidence }) => [sourceHash, evidence.source]));
  return compareRuns(
    request ?? { by: 'run', runs: runs.map(({ id }) => id) },
    runs,
    (hash) => sources.get(hash) ?? null,
  );
}
