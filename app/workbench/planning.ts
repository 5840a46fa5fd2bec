import { resolve } from 'node:path';
import { expandAxes, findAxis, MAX_CASES, paramsKey, parseAxisValues, tooManyCases } from '../model/axes.ts';
import { InputError } from '../model/errors.ts';
import { runRequestSchema, type RunRequest } from '../model/run.ts';
import type { AxisValues, Params, WorkloadInfo } from '../model/workload.ts';
import { findWorkload } from '../workloads/index.ts';
import type { Workload } from '../workloads/workload.ts';
import { selectTargets, type Inventory, type Target } from './devices.ts';
import { policyFor } from './policy.ts';

export interface PlannedCase {
  workload: Workload;
  params: Params;
  target: Target;
}

export interface RunPlan {
  /** With every default and device id filled in. */
  request: RunRequest;
  targets: Target[];
  workloads: Workload[];
  cases: PlannedCase[];
  unusedAxes: string[];
}

const TYPICAL_BUILD_SECONDS = 0.5;

/** Refuses what is wrong whatever the devices are, without waiting for a driver to load. */
export function validateRequest(request: RunRequest): void {
  const parsed = runRequestSchema.safeParse(request);
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues;
    throw new InputError(`The run's ${path.join('.')} is not valid. ${message}.`);
  }
  for (const { workload, axes } of request.sweeps) parseAxisValues(findWorkload(workload).info, axes);
}

/** A stored request must mean the same from any folder. */
function withAbsolutePaths(info: WorkloadInfo, given: AxisValues): AxisValues {
  return Object.fromEntries(
    Object.entries(given).map(([id, values]) => {
      const { kind, choices } = findAxis(info, id);
      return [
        id,
        values.map((value) => (kind === 'file' && !choices.includes(value) ? resolve(String(value)) : value)),
      ];
    }),
  );
}

export function planRun(request: RunRequest, inventory: Inventory): RunPlan {
  const targets = selectTargets(inventory, request.devices);
  const devices = targets.map(({ device }) => device);
  const points = new Map<string, Omit<PlannedCase, 'target'>>();

  const unusedAxes: string[] = [];

  const sweeps = request.sweeps.map((sweep) => {
    const workload = findWorkload(sweep.workload);
    const defaults = workload.defaults(devices, request.quick ?? false);
    const axes = { ...defaults, ...withAbsolutePaths(workload.info, parseAxisValues(workload.info, sweep.axes)) };
    const expanded = expandAxes(workload.info.axes, axes);
    for (const params of expanded) {
      workload.validate?.(params);
      points.set(sweep.workload + paramsKey(params), { workload, params });
    }
    const changed = Object.keys(axes).filter((id) => axes[id].join() !== defaults[id].join());
    unusedAxes.push(...changed.filter((id) => !expanded.some((params) => id in params)));
    if (points.size * targets.length > MAX_CASES) throw tooManyCases();
    return { workload: sweep.workload, axes };
  });

  const cases = targets.flatMap((target) => [...points.values()].map((point) => ({ ...point, target })));
  return {
    request: { ...request, sweeps, devices: devices.map(({ id }) => id) },
    targets,
    workloads: [...new Set(cases.map(({ workload }) => workload))],
    cases,
    unusedAxes,
  };
}

export function estimateSeconds({ request, cases }: RunPlan): number {
  const { minRounds, maxRounds, roundSeconds, budgetSeconds } = policyFor(request.quick);
  return cases.reduce((total, { workload, params, target }) => {
    const { sample, data } = workload.estimate(params, target.device);
    const round = Math.max(sample, roundSeconds) + data / 5;
    const sampling = Math.max(minRounds * round, Math.min(budgetSeconds, maxRounds * round));
    return total + TYPICAL_BUILD_SECONDS + data + 2 * sample + sampling;
  }, 0);
}
