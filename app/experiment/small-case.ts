import { InputError } from '../model/errors.ts';
import { formatParams } from '../model/format.ts';
import type { AxisValues, Params } from '../model/workload.ts';
import { hash32 } from '../workloads/random.ts';
import { isArray } from './arguments.ts';
import type { Experiment } from './experiment.ts';
import { unevenGroups } from './limits.ts';

const MAX_TRIES = 200_000;
const SMALL_WORK_ITEMS = 4096;
/** Beyond this, only the first and the last work-group are simulated. */
const MAX_WORK_ITEMS = 65_536;

/** The first values of the axes, or else seeded draws until one meets the conditions. The space is never listed. */
export function firstCase(experiment: Experiment, chosen: AxisValues = {}): Params {
  const axes = Object.entries({ ...experiment.defaults(), ...chosen });
  for (let attempt = 0; attempt < MAX_TRIES; attempt++) {
    const params = Object.fromEntries(
      axes.map(([id, values], axis) => [id, values[attempt && (hash32(attempt, axis) >>> 0) % values.length]]),
    );
    if (experiment.allows(params)) return params;
    if (axes.every(([, values]) => values.length === 1)) break;
  }
  throw experiment.noCases();
}

function workItems(experiment: Experiment, params: Params): number {
  return experiment.main.workItems(params);
}

/** Whether the case is still a valid one. Files have one size, so nothing may shrink away from them. */
function isSound(experiment: Experiment, params: Params): boolean {
  try {
    if (!experiment.allows(params)) return false;
    experiment.validate(params);
    const { launches, args } = experiment.main.programOf(params);
    return (
      !launches.some(unevenGroups) &&
      ![...args.values()].some((argument) => isArray(argument) && argument.file && !argument.shape)
    );
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** Halves the problem's sizes, largest first, as long as the case stays valid. Chosen axes are left alone. */
export function smallCase(
  experiment: Experiment,
  chosen: AxisValues,
): { params: Params; isSampled: boolean; notes: string[] } {
  const start = firstCase(experiment, chosen);
  experiment.validate(start);
  const sizes = experiment.info.axes.filter(({ id, isSize }) => isSize && !(id in chosen)).map(({ id }) => id);
  let params = start;
  while (workItems(experiment, params) > SMALL_WORK_ITEMS) {
    const current = params;
    const halved = (ids: string[]): Params => ({
      ...current,
      ...Object.fromEntries(ids.map((id) => [id, Math.ceil(Number(current[id]) / 2)])),
    });
    const largest = Math.max(...sizes.map((id) => Number(current[id])));
    // Equal sizes shrink together, since a kernel may count on a square.
    const groups = [sizes.filter((id) => current[id] === largest), ...sizes.map((id) => [id])];
    const next = groups
      .map(halved)
      .find(
        (smaller) => isSound(experiment, smaller) && workItems(experiment, smaller) < workItems(experiment, current),
      );
    if (!next) break;
    params = next;
  }
  const shrunk = sizes.filter((id) => params[id] !== start[id]);
  const isSampled = workItems(experiment, params) > MAX_WORK_ITEMS;
  const notes = [
    ...(shrunk.length > 0
      ? [`Made small: ${formatParams(params, shrunk)} in place of ${formatParams(start, shrunk)}.`]
      : []),
    ...(isSampled ? ['The case is large, so only its first and last work-groups were simulated.'] : []),
  ];
  return { params, isSampled, notes };
}
