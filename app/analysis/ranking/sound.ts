import type { Result } from '../../model/results/result.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import { projectionKey, type TimedCase } from '../compare/matching.ts';
import { byProblem } from './ranking.ts';

/** One device's cases, less the variants that are wrong in another problem, unless every variant is. */
export function soundCases(workload: WorkloadInfo, cases: TimedCase[]): TimedCase[] {
  const [{ run, result: first }] = cases;
  const variants = workload.axes.flatMap(({ id, role }) => (role === 'variant' ? id : []));
  const variantOf = ({ params }: Result): string => projectionKey(params, variants);
  const own = run.results.filter((each) => each.workload === workload.id && each.device.id === first.device.id);
  // A problem that no variant gets right speaks against none of them.
  const telling = byProblem(workload, own).filter((results) => results.some(({ status }) => status === 'ok'));
  const faulty = new Set(telling.flat().flatMap((each) => (each.status === 'wrong' ? variantOf(each) : [])));
  const sound = cases.filter(({ result }) => !faulty.has(variantOf(result)));
  return sound.length > 0 ? sound : cases;
}
