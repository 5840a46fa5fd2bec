// Gives each case of a plan its partner in the old version.
import { Experiment } from '../../experiment/experiment.ts';
import { InputError, unlessThrown } from '../../model/errors.ts';
import { isBarePath } from '../../model/experiments/experiment.ts';
import { twinOf } from '../../model/experiments/size-names.ts';
import type { Against } from '../../model/results/run.ts';
import { expandAxes, isHugeWhole } from '../../model/workloads/axes.ts';
import type { AxisValues, Params } from '../../model/workloads/workload.ts';
import type { RunPlan } from '../schedule/planning.ts';
import { loadOldVersion, type OwnRun } from './load.ts';

/**
 * Both versions solve the new one's problem. A variant's value is kept where the old version sweeps that axis or
 * the user set it; otherwise the value is part of the edit, and the old version has its own. Undefined where the old
 * version's conditions allow no such case.
 */
function oldParamsOf(own: Params, old: Experiment, setAxes: string[]): Params | undefined {
  // A `float` kernel's `n` is a `float4` kernel's `data_n`.
  const twins = Object.entries(own).map(([id, value]) => [twinOf(id) ?? id, value] as const);
  const params = { ...Object.fromEntries(twins), ...own };
  const defaults = old.defaults();
  const values: AxisValues = Object.fromEntries(
    old.info.axes.map(({ id, role, kind, choices }) => {
      const isPossible =
        id in params &&
        (kind === 'choice'
          ? choices.includes(params[id])
          : (kind === 'number' && isHugeWhole(params[id])) ||
            typeof params[id] === (kind === 'number' ? 'number' : typeof choices[0]));
      const isKept = isPossible && (role === 'problem' || defaults[id].length > 1 || setAxes.includes(id));
      return [id, isKept ? [params[id]] : defaults[id].slice(0, id in params ? undefined : MOST_TRIED)];
    }),
  );
  return expandAxes(old.info.axes, values, old.allows).at(0);
}

/** Of an axis that only the old version has, for a case that its conditions allow. */
const MOST_TRIED = 4;

/** A bare kernel has none: its guessed arguments follow its source, and so may follow its bugs. */
const experimentText = ({ snapshot: { file, texts, flags } }: Experiment): string =>
  JSON.stringify([isBarePath(file) ? '' : texts[file], flags]);

export function pairedPlan(plan: RunPlan, against: Against, setAxes: string[], ownRun: OwnRun): RunPlan {
  const [present, ...others] = plan.workloads;
  if (!(present instanceof Experiment) || others.length > 0)
    throw new InputError(
      'Only one kernel or experiment file can be run against an old version, and no built-in workload.',
    );
  const { workload, against: resolved, ...old } = loadOldVersion(against, present, setAxes, ownRun);
  const isFileEdited = experimentText(present) !== experimentText(workload);
  const cases = plan.cases.map((planned) => {
    const params = oldParamsOf(planned.params, workload, setAxes);
    // This reads its files. A mistake becomes the old version's result.
    if (params) unlessThrown(() => workload.validate(params), undefined, InputError);
    return { ...planned, old: params && { workload, params, isFileEdited } };
  });
  return { ...plan, request: { ...plan.request, against: resolved, setAxes }, cases, oldVersion: { ...old, workload } };
}
