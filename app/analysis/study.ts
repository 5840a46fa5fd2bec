import type { Result } from '../model/results/result.ts';
import type { Run } from '../model/results/run.ts';
import type { Answer, SimpleSection, StudyTraits } from '../model/workloads/study.ts';
import type { AxisValues, WorkloadInfo } from '../model/workloads/workload.ts';
import type { TimedCase } from './compare/matching.ts';

/** Reads results with knowledge of a question. It must cope with any part of the axes. */
export interface Study extends StudyTraits {
  /** From the cases of one device, the most important first. */
  answers?(cases: TimedCase[], workload: WorkloadInfo): Answer[];
  sections?(run: Run, workload: WorkloadInfo): SimpleSection[];
  /** What the survey sets, where the workload's quick defaults leave its question open. */
  surveyAxes?: AxisValues;
  /** Whether the driver made the case do other work than its parameters say, so that only its like compare with it. */
  doesOtherWork?(result: Result): boolean;
}
