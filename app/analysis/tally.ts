import { plural } from '../model/format.ts';
import { isFailure } from '../model/result.ts';
import type { Run } from '../model/run.ts';
import { listOf } from './wording.ts';

/** `24 cases: 22 correct and 2 failed` */
export function tallyOf({ results, caseCount }: Run): string {
  const counts = {
    correct: results.filter(({ status, checked }) => status === 'ok' && checked).length,
    unchecked: results.filter(({ status, checked }) => status === 'ok' && !checked).length,
    failed: results.filter(({ status }) => isFailure(status)).length,
    unsupported: results.filter(({ status }) => status === 'unsupported').length,
    'not run': caseCount - results.filter(({ status }) => status !== 'cancelled').length,
  };
  if (counts.correct === caseCount && caseCount > 0)
    return `${plural(caseCount, 'case')}, ${caseCount > 1 ? 'all ' : ''}correct`;
  const parts = Object.entries(counts).flatMap(([what, count]) => (count > 0 ? `${count} ${what}` : []));
  return `${plural(caseCount, 'case')}: ${listOf(parts)}`;
}
