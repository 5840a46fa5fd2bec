import { hash32 } from '../../arrays/random.ts';
import { InputError, unlessThrown } from '../../model/errors.ts';
import { formatParams } from '../../model/format.ts';
import { hint } from '../../model/hint.ts';
import { listOf } from '../../model/wording.ts';
import type { AxisValues, Params } from '../../model/workloads/workload.ts';
import { isArray } from '../bind/arguments.ts';
import { unevenGroups } from '../bind/limits.ts';
import type { Experiment } from '../experiment.ts';
import { ProblemShape, type Strictness } from './problem-shape.ts';

const MAX_TRIES = 200_000;
const SMALL_WORK_ITEMS = 4096;
/** Beyond this, only the first and the last work-group are simulated. */
const MAX_WORK_ITEMS = 65_536;
/** There may be no size with the same divisors near a half, but one near a quarter. */
const STEPS = [2, 4, 8];

/** Each gives up more of the problem's shape, and is tried only while the case is too large to simulate whole. */
const STAGES: Strictness[] = [
  { keepsProportions: true, keepsGroups: true },
  { keepsProportions: false, keepsGroups: true },
  { keepsProportions: false, keepsGroups: false },
];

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

/** Whether the case is still valid; it may also throw `InputError`. Files have one size, so nothing may shrink away from them. */
function isSound(experiment: Experiment, params: Params): boolean {
  if (!experiment.allows(params)) return false;
  experiment.validate(params);
  const { launches, args } = experiment.main.programOf(params);
  return (
    !launches.some(unevenGroups) &&
    ![...args.values()].some((argument) => isArray(argument) && argument.file && !argument.shape)
  );
}

/** By how much each size is divided. */
type Divisors = Record<string, number>;

/** The next smaller case, if there is one. */
function smaller(
  experiment: Experiment,
  shape: ProblemShape,
  divisors: Divisors,
  strictness: Strictness,
): Divisors | null {
  const { main } = experiment;
  const current = shape.scaled(divisors) as Params;
  for (const ids of shape.setsToShrink(strictness)) {
    for (const step of STEPS) {
      const next = { ...divisors, ...Object.fromEntries(ids.map((id) => [id, (divisors[id] ?? 1) * step])) };
      const params = shape.scaled(next);
      if (!params || !unlessThrown(() => isSound(experiment, params), false, InputError)) continue;
      if (main.workItems(params) < main.workItems(current) && shape.isKeptBy(params, strictness)) return next;
    }
  }
  return null;
}

/** Shrinks the problem, as long as the case stays valid and keeps its shape. Chosen axes are left alone. */
export function smallCase(
  experiment: Experiment,
  chosen: AxisValues,
): { params: Params; isSampled: boolean; notes: string[] } {
  const start = firstCase(experiment, chosen);
  experiment.validate(start);
  const shape = new ProblemShape(experiment, start, Object.keys(chosen));
  let [params, divisors]: [Params, Divisors] = [start, {}];
  const workItems = (): number => experiment.main.workItems(params);
  for (const strictness of STAGES) {
    for (let next; workItems() > SMALL_WORK_ITEMS && (next = smaller(experiment, shape, divisors, strictness));)
      [params, divisors] = [shape.scaled(next) as Params, next];
    if (workItems() <= MAX_WORK_ITEMS) break;
  }
  const shrunk = Object.keys(start).filter((id) => params[id] !== start[id]);
  const isSampled = workItems() > MAX_WORK_ITEMS;
  const defaults = experiment.defaults();
  const unseen = experiment.info.axes
    .filter(({ id, role }) => role === 'variant' && !(id in chosen) && defaults[id].length > 1)
    .map(({ id }) => id);
  const notes = [
    unseen.length > 0 &&
      `Other values of ${listOf(unseen)} were not simulated. Choose each ${hint('with --set', 'above')}.`,
    shrunk.length > 0 && `Made small: ${formatParams(params, shrunk)} in place of ${formatParams(start, shrunk)}.`,
    !shape.isKeptBy(params, STAGES[0]) &&
      `That changes the proportions or leaves a single work-group.${hint(' To check other sizes, choose them with --set.')}`,
    isSampled && 'The case is large, so only its first and last work-groups were simulated.',
  ];
  return { params, isSampled, notes: notes.filter((note) => note !== false) };
}
