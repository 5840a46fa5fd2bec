// What an answer says of results that are wrong or in doubt.
import type { TimedCase } from '../../analysis/compare/matching.ts';
import { caseName, sharedName, valueNames } from '../../analysis/compare/names.ts';
import { eligible } from '../../analysis/ranking/elimination.ts';
import { byProblem } from '../../analysis/ranking/ranking.ts';
import { plural } from '../../model/format.ts';
import { isTimed, type Result } from '../../model/results/result.ts';
import type { Run } from '../../model/results/run.ts';
import { devicesName, shareOf } from '../../model/wording.ts';
import { varyingIds } from '../../model/workloads/axes.ts';
import type { Answer } from '../../model/workloads/study.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';

const isWrong = ({ status }: Result): boolean => status === 'wrong';
export const wasChecked = (result: Result): boolean => isTimed(result) || isWrong(result);

/** The start of a failure's message. That of a wrong result goes on to its first value and its tolerances. */
export const briefly = (result?: Result): string | undefined =>
  result?.message?.split(result.status === 'wrong' ? /(?<=\.)\s|\n/ : '\n')[0];

/** `the output is wrong on X for TILE 32`; empty where none is. */
export function wrongClause(run: Run, workload: WorkloadInfo, results: Result[]): string {
  const devices = run.devices.filter(({ id }) => results.some((each) => each.device.id === id && isWrong(each)));
  const checked = results.filter((each) => wasChecked(each) && devices.some(({ id }) => id === each.device.id));
  if (checked.length === 0) return '';
  const axes = varyingIds(workload, checked);
  const namesOf = (some: Result[]): string[][] => some.map(({ params }) => valueNames(workload, params, axes));
  const wrong = checked.filter(isWrong);
  const name = sharedName(namesOf(wrong), namesOf(checked));
  const example = axes.length > 0 ? `, such as ${caseName(workload, wrong[0].params, axes)}` : '';
  const part = name ? ` for ${name}` : ` in ${shareOf(wrong.length, checked.length, 'case')}${example}`;
  const where = run.devices.length > 1 ? ` on ${devicesName(devices, run.devices)}` : '';
  return `the output is wrong${where}${wrong.length < checked.length ? part : ''}`;
}

/** One device's cases, less those that a warning puts in doubt. `remarks` say so where they were faster. */
export function undoubted(workload: WorkloadInfo, cases: TimedCase[]): { cases: TimedCase[]; remarks: Answer[] } {
  const [{ run }] = cases;
  const timed = cases.map(({ result }) => result);
  const problems = byProblem(workload, timed).map((all) => {
    const kept = eligible(all);
    const least = kept.reduce((time, { seconds }) => Math.min(time, seconds.median), Infinity);
    return { kept, passedOver: all.filter(({ seconds }) => seconds.median < least) };
  });
  const { length } = problems.flatMap(({ passedOver }) => passedOver);
  return {
    cases: problems.flatMap(({ kept }) => kept.map((result) => ({ run, result }))),
    remarks:
      length > 0 ? [{ kind: 'caution', text: `passed over for a warning: ${plural(length, 'faster case')}.` }] : [],
  };
}
