// What differs between the two sides of a comparison, apart from their speed.
import { plural } from '../../model/format.ts';
import type { Pairing } from '../../model/results/comparison.ts';
import { plainTable } from '../../model/table.ts';
import { code, sectionIfAny, table, text, type Section } from '../section.ts';
import { sideTitles } from './rows.ts';

export function differenceSections({ differences }: Pairing, names: [string, string]): Section[] {
  const rows = differences.map(({ what, baseline, candidate }) => [what, baseline, candidate]);
  return sectionIfAny('What else differs', [table('Differences', plainTable(['What', ...sideTitles(names)], rows))]);
}

export function sourceSections({ sourceDiffs, undiffedCaseCount }: Pairing): Section[] {
  const changes = sourceDiffs.map(({ diff, caseCount }, at) =>
    code('source diff', diff, 'diff', `Change ${at + 1}, in ${plural(caseCount, 'pair')}`),
  );
  const rest = undiffedCaseCount > 0 && `Source changes in ${plural(undiffedCaseCount, 'pair')} are not shown.`;
  return sectionIfAny('The source differs', [...changes, text(rest, 'muted')], { style: 'folded' });
}
