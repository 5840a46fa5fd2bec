import type { Gate } from '../analysis/compare/gate.ts';
import type { Comparison } from '../model/results/comparison.ts';
import type { Run } from '../model/results/run.ts';
import { firstFew } from '../model/wording.ts';
import { comparisonSections } from '../present/comparison/page.ts';
import { comparisonView } from '../present/comparison/view.ts';
import { printableLine } from '../report/printable.ts';
import { tell } from './output.ts';
import { printBlocks } from './print-section.ts';

const MAX_GATE_LINES = 20;

export function printComparison(comparison: Comparison, runs: Run[]): void {
  printBlocks(comparisonSections(comparisonView(comparison, runs), 'brief'));
  const elsewhere = comparison.unmatched.find(({ isOnOtherDevice }) => isOnOtherDevice);
  if (comparison.rows.length === 0 && elsewhere)
    tell(`\nTo compare across devices, add --by-device ${printableLine(elsewhere.device.id)}.`);
}

export function tellGate({ passed, percent, failures, warnings }: Gate): void {
  tell(passed ? `\nThe gate passed: no case is shown to be over ${percent} % slower.` : '\nThe gate tripped:');
  for (const failure of firstFew(failures, MAX_GATE_LINES)) tell(`  ${printableLine(failure)}`);
  for (const warning of warnings) tell(`Warning: ${printableLine(warning)}`);
}
