import type { RunHeader, RunRequest } from '../results/run.ts';

/** Named like a workload, it stands for the quick form of them all. */
export const SURVEY = {
  id: 'survey',
  title: 'Device survey',
  question: 'What can this device do?',
  description: 'A short form of every built-in workload in one run, with a report card for each device.',
};

/** A stored request has its sweeps spelled out, so a survey is known by holding these together. */
export function isSurvey({ request }: Pick<RunHeader, 'request'>): boolean {
  return ['stream', 'access', 'peak'].every((id) =>
    request.sweeps.some(({ workload, file }) => workload === id && !file),
  );
}

/** The request that repeats one workload of a survey, or with none named, the survey by its own name. */
export function surveyPart(request: RunRequest, workload?: string): RunRequest {
  if (workload) return { ...request, sweeps: request.sweeps.filter((sweep) => sweep.workload === workload) };
  return { ...request, sweeps: [{ workload: SURVEY.id, axes: {} }] };
}
