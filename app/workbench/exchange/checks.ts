// Whether the parts of an exported run agree with each other.
import { summarise } from '../../analysis/statistics/statistics.ts';
import type { Evidence, Result, Seconds } from '../../model/results/result.ts';
import { hasEnded, type RunHeader } from '../../model/results/run.ts';
import { BANDWIDTH, FLOP_RATE } from '../../plan/metrics.ts';

type StoredResult = Result & { evidence: Omit<Evidence, 'source'> };
export type StoredRun = RunHeader & { results: StoredResult[] };

/** What a schema cannot say. */
export function inconsistencyOf(run: StoredRun, sources: Map<string, string>): string | null {
  if (!hasEnded(run)) return 'it has not ended';
  // The cases of a missing shard never had a device.
  if (run.batch ? run.results.length > run.caseCount : run.results.length !== run.caseCount)
    return `it has ${run.results.length} of its ${run.caseCount} results`;
  if (Boolean(run.races) !== Boolean(run.request.tuning)) return 'it must have races exactly if it is a tuning';
  if (run.races && (run.races.length === 0 || run.workloads.length !== 1))
    return 'a tuning needs a search and one workload';
  for (const { deviceId, finalists } of run.races ?? []) {
    if (!run.devices.some(({ id }) => id === deviceId)) return 'a search names a device that the run lacks';
    if (finalists.some(({ index }) => index >= run.caseCount)) return 'a search names a result that the run lacks';
  }
  const lost = run.workloads
    .flatMap(({ files = [], oldVersion }) => [...files, ...(oldVersion?.files ?? [])])
    .find(({ hash }) => !sources.has(hash));
  if (lost) return `its file ${lost.name} is missing or altered`;
  for (const [index, result] of run.results.entries()) {
    const place = `result ${index}`;
    if (result.index !== index) return `${place} is out of order`;
    if (!run.devices.some(({ id }) => id === result.device.id)) return `${place} names a device that the run lacks`;
    if (!run.workloads.some(({ id }) => id === result.workload)) return `${place} names a workload that the run lacks`;
    if ((result.status === 'ok') !== Boolean(result.seconds)) return `${place} must have a time exactly if it is ok`;
    const { old, speedups = [] } = result.against ?? {};
    if (old && (old.status === 'ok') !== Boolean(old.seconds))
      return `the old version of ${place} must have a time exactly if it is ok`;
    if (speedups.length > (old?.seconds?.rounds.length ?? 0))
      return `${place} has more speed-ups than its old version has rounds`;
    if (result.sourceHash !== null && !sources.has(result.sourceHash))
      return `the source of ${place} is missing or altered`;
  }
  return null;
}

/** Another machine may round a logarithm differently. */
function areClose(stated: number[], derived: number[]): boolean {
  return (
    stated.length === derived.length &&
    stated.every((value, at) => Math.abs(value - derived[at]) <= 1e-12 * Math.abs(derived[at]))
  );
}

function figuresOf(seconds: Omit<Seconds, 'clock' | 'stopped'>): number[] {
  return [seconds.median, seconds.min, seconds.sampleCount, ...seconds.rounds, ...(seconds.interval ?? [])];
}

function contradictionIn({ seconds, metrics, bytes, flops, evidence }: StoredResult): string | null {
  if (!seconds) return evidence.samples.length > 0 ? 'has samples but no time' : null;
  if (!areClose(figuresOf(seconds), figuresOf(summarise(evidence.samples))))
    return 'has a time that does not follow from its samples';
  const amounts = { [BANDWIDTH.id]: bytes, [FLOP_RATE.id]: flops };
  for (const [id, amount] of Object.entries(amounts)) {
    if (id in metrics && !areClose([metrics[id]], [(amount ?? 0) / seconds.median / 1e9]))
      return `has a figure, ${id}, that does not follow from its time`;
  }
  return null;
}

/** What shows an alteration without checksums: figures that were derived from each other and no longer agree. */
export function contradictionOf(runs: StoredRun[]): string | null {
  for (const { id, results } of runs) {
    for (const result of results) {
      const { against, evidence } = result;
      const old = against && evidence.old && { ...against.old, evidence: evidence.old };
      const contradiction = contradictionIn(result) ?? (old && contradictionIn(old));
      if (contradiction) return `result ${result.index} of run ${id} ${contradiction}`;
    }
  }
  return null;
}
