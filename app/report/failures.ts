import { deviceLabel } from '../model/devices/device.ts';
import { formatParams } from '../model/format.ts';
import { isFailure, type Status } from '../model/results/result.ts';
import type { FullRun } from '../model/results/run.ts';
import { varyingAxes } from '../model/workloads/axes.ts';
import type { WorkloadInfo } from '../model/workloads/workload.ts';

/** Cases that got no time, for one and the same reason. */
export interface FailureGroup {
  status: Status;
  device: string;
  message: string;
  buildLog: string;
  count: number;
  /** The first few, and a line that counts the rest. */
  cases: string[];
}

export function firstFew(lines: readonly string[], limit: number): string[] {
  return lines.length <= limit ? [...lines] : [...lines.slice(0, limit - 1), `and ${lines.length - limit + 1} more`];
}

/** Real failures come before cases that were unsupported or cancelled. */
export function failureGroups(run: FullRun, workload: WorkloadInfo): FailureGroup[] {
  const own = run.results.filter((result) => result.workload === workload.id);
  const untimed = own.filter(({ status }) => status !== 'ok');
  const telling = varyingAxes(workload.axes, own).map(({ id }) => id);
  // Logs name temporary files, so they differ even where the fault is the same: the first one stands for all.
  const groups = Map.groupBy(untimed, ({ status, device, message }) => JSON.stringify([status, device.id, message]));
  return [...groups.values()]
    .map((results) => {
      const [{ status, device, message, evidence }] = results;
      const cases = results.map(
        ({ index, params }) => `#${index + 1} ${formatParams(params, telling) || formatParams(params) || workload.id}`,
      );
      return {
        status,
        device: deviceLabel(device, run.devices),
        message: message ?? '',
        buildLog: isFailure(status) ? evidence.buildLog.trim() : '',
        count: results.length,
        cases: firstFew(cases, 6),
      };
    })
    .sort((a, b) => Number(isFailure(b.status)) - Number(isFailure(a.status)));
}
