// Which cases give a wrong result, and which can be recommended in spite of them.
import { projectionKey, type TimedCase } from '../../analysis/compare/matching.ts';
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

/**
 * One device's cases, less those that should not be advised while there are others: a variant that is wrong in any
 * problem, and a result that a warning puts in doubt. `remarks` tell of the second kind.
 */
export function advisable(workload: WorkloadInfo, cases: TimedCase[]): { cases: TimedCase[]; remarks: Answer[] } {
  const [{ run, result: first }] = cases;
  const variants = workload.axes.flatMap(({ id, role }) => (role === 'variant' ? id : []));
  const variantOf = ({ params }: Result): string => projectionKey(params, variants);
  const own = run.results.filter((each) => each.workload === workload.id && each.device.id === first.device.id);
  const faulty = new Set(own.filter(isWrong).map(variantOf));
  const timed = cases.map(({ result }) => result);
  const sound = timed.filter((result) => !faulty.has(variantOf(result)));
  const problems = byProblem(workload, sound.length > 0 ? sound : timed).map((all) => {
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
