import { plural } from '../model/format.ts';
import { isFailure } from '../model/result.ts';
import type { Run } from '../model/run.ts';
import { basisOf, checkGroupsOf, type CheckGroup } from './checking.ts';
import { hasWarning } from './warnings.ts';
import { listOf } from './wording.ts';

function describeGroup({ results, label }: CheckGroup): string {
  const warned = results.filter(hasWarning).length;
  return `${results.length} ${label}${warned > 0 ? ` (${warned} with a warning)` : ''}`;
}

/** `24 cases: 22 correct (3 with a warning) and 2 failed` */
export function tallyOf(run: Run): string {
  const { results, caseCount } = run;
  const groups = checkGroupsOf(results, run);
  const [best] = groups;
  if (best?.isCorrect && best.results.length === caseCount && !results.some(hasWarning))
    return `${plural(caseCount, 'case')}, ${caseCount > 1 ? 'all ' : ''}correct`;
  const untimed = {
    failed: results.filter(({ status }) => isFailure(status)).length,
    unsupported: results.filter(({ status }) => status === 'unsupported').length,
    'not run': caseCount - results.filter(({ status }) => status !== 'cancelled').length,
  };
  const parts = [
    ...groups.map(describeGroup),
    ...Object.entries(untimed).flatMap(([what, count]) => (count > 0 ? `${count} ${what}` : [])),
  ];
  // After a variant's name, "and" would read as a second partner.
  const namesVariant = results.some((result) => basisOf(result) === 'variant');
  return `${plural(caseCount, 'case')}: ${namesVariant ? parts.join(', ') : listOf(parts)}`;
}
