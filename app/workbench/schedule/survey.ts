import { InputError } from '../../model/errors.ts';
import type { RunRequest } from '../../model/results/run.ts';
import { SURVEY } from '../../model/workloads/survey.ts';
import type { Sweep } from '../../model/workloads/workload.ts';
import { workloads } from '../../workloads/index.ts';
import { questionSweep } from '../../workloads/studies.ts';

const namesSurvey = ({ workload, file }: Sweep): boolean => workload === SURVEY.id && file === undefined;

/** A workload's own choice of cases, unless the user has set an axis on which that choice rests. */
function partsOf(sweep: Sweep, quick: boolean): Sweep[] {
  const builtIn = sweep.file === undefined ? workloads.find(({ info }) => info.id === sweep.workload) : undefined;
  const parts = builtIn?.parts?.(quick);
  const isOverruled = Object.keys(sweep.axes).some((id) => parts?.some((part) => id in part));
  return !parts || isOverruled ? [sweep] : parts.map((part) => ({ ...sweep, axes: { ...part, ...sweep.axes } }));
}

/** Spells out the sweeps that stand for several: the survey, and a default run that is not a whole product. */
export function expandRequest(request: RunRequest): RunRequest {
  const survey = request.sweeps.find(namesSurvey);
  if (!survey) {
    if (request.tuning) return request;
    return { ...request, sweeps: request.sweeps.flatMap((sweep) => partsOf(sweep, request.quick ?? false)) };
  }
  if (request.tuning) throw new InputError('The survey cannot be tuned. Name one of "weir workloads".');
  const axis = Object.keys(survey.axes).at(0);
  if (axis !== undefined) {
    const owner = workloads.find(({ info }) => info.axes.some(({ id }) => id === axis));
    const hint = owner ? `, as in "weir run ${owner.info.id} --set ${axis}=..."` : '';
    throw new InputError(
      `The survey has no axes, so that all surveys compare. Run one workload to set ${axis}${hint}.`,
    );
  }
  const everyWorkload = workloads.map(questionSweep);
  const sweeps = request.sweeps.flatMap((sweep) => (namesSurvey(sweep) ? everyWorkload : sweep));
  return expandRequest({ ...request, sweeps, quick: true, label: request.label || SURVEY.title });
}
