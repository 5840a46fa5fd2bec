import type { Verdict } from './comparison.ts';
import { isFailure, isTimed, type OutputChange, type Status } from './result.ts';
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

export const isInQuestion = ({ state }: OutputChange): boolean => state === 'differ' || state === 'unknown';

/** Its output is not known to be the old one, and nothing accounts for that. */
export function hasUnexplainedOutput({ results }: Run): boolean {
  return results.some(({ status, checkedAgainst, against }) =>
    status === 'wrong'
      ? checkedAgainst === 'old-version'
      : against?.outputs && isInQuestion(against.outputs) && !against.outputs.isExplained,
  );
}

/** Whether the next edit can be set against it. A variant that has always failed does not spoil it. */
export function isGoodVersion(run: Run): boolean {
  const { state, results } = run;
  const hasBroken = results.some(({ status, against }) => isFailure(status) && against?.old.status === 'ok');
  return state === 'finished' && results.some(isTimed) && !hasBroken && !hasUnexplainedOutput(run);
}
