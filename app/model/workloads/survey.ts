import type { Sweep } from './workload.ts';

/** Named like a workload, it stands for the quick form of them all. */
export const SURVEY = {
  id: 'survey',
  title: 'Device survey',
  question: 'What can this device do?',
  description: 'A short form of every built-in workload in one run, with a report card for each device.',
};

/** The first release's survey had this many workloads, and nothing else starts as many together. */
const LEAST_WORKLOADS = 10;

/** A stored request has its sweeps spelled out, so a survey is known by their number. */
export function isSurvey({ request }: { request: { sweeps: Sweep[] } }): boolean {
  return new Set(request.sweeps.flatMap(({ workload, file }) => (file ? [] : workload))).size >= LEAST_WORKLOADS;
}

/** The request that repeats one workload of a survey, or with none named, the survey by its own name. */
export function surveyPart<Request extends { sweeps: Sweep[] }>(request: Request, workload?: string): Request {
  if (workload) return { ...request, sweeps: request.sweeps.filter((sweep) => sweep.workload === workload) };
  return { ...request, sweeps: [{ workload: SURVEY.id, axes: {} }] };
}
