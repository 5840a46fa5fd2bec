import { isExperimentPath } from '../experiments/experiment.ts';
import type { Verdict } from './comparison.ts';
import { isFailure, isTimed, type Status } from './result.ts';
import type { Run } from './run.ts';

/** One text of an experiment's files, as its newest run found it. */
export interface Version {
  /** From 1, in the order in which they first ran. */
  number: number;
  runId: string;
  /** Of all its runs. */
  runIds: string[];
  startedAt: string;
  deviceId: string;
  isGood: boolean;
  /** Of the fastest variant of its last problem. */
  seconds: number | null;
  /** What kept it from being good, where `ok` stands for an unexplained output; or else its verdict, where all cases that have one agree. */
  outcome: Status | Verdict | null;
}

/** Its output is not known to be the old one, and neither a check nor an edit of the experiment file accounts for that. */
export function hasUnexplainedOutput({ workloads: [{ files = [], oldVersion }], results }: Run): boolean {
  const isFileEdited = isExperimentPath(files.at(0)?.name ?? '') && files[0].hash !== oldVersion?.files?.at(0)?.hash;
  return results.some(({ status, checkedAgainst, against }) => {
    if (status === 'wrong') return checkedAgainst === 'old-version';
    const isInQuestion = against?.outputs?.state === 'differ' || against?.outputs?.state === 'unknown';
    return isInQuestion && !isFileEdited && checkedAgainst !== 'expected' && checkedAgainst !== 'reference';
  });
}

/** Whether the next edit can be set against it. A variant that has always failed does not spoil it. */
export function isGoodVersion(run: Run): boolean {
  const { state, results } = run;
  const hasBroken = results.some(({ status, against }) => isFailure(status) && against?.old.status === 'ok');
  return state === 'finished' && results.some(isTimed) && !hasBroken && !hasUnexplainedOutput(run);
}
