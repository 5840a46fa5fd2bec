import type { Gate } from '../analysis/compare/gate.ts';
import type { Comparison } from '../model/results/comparison.ts';
import { pairingViews, type PairingView } from '../report/comparison-tables.ts';
import { firstFew } from '../report/failures.ts';
import { printableLine } from '../report/printable.ts';
import { diffTone } from '../report/table.ts';
import { print, printTable, tell } from './output.ts';

const MAX_GATE_LINES = 20;
const MAX_DIFF_LINES = 40;

function printPairing(view: PairingView): void {
  print(printableLine(view.title), 'strong');
  for (const table of view.tables) {
    print(`\n${printableLine(table.caption)}`, 'muted');
    printTable(table);
    for (const line of table.warnings) print(printableLine(line), 'warn');
  }
  print(`\n${view.summary}`);
  if (view.differences.rows.length > 0) {
    print();
    printTable(view.differences);
  }
  for (const { heading, cases } of view.unmatched) {
    print(`\nNot compared, ${printableLine(heading)}`);
    for (const line of cases) print(`  ${printableLine(line)}`, 'muted');
  }
  for (const { heading, diff } of view.sourceDiffs) {
    print(`\n${heading}`, 'strong');
    const lines = diff.trimEnd().split('\n');
    for (const line of lines.slice(0, MAX_DIFF_LINES)) print(line, diffTone(line));
    if (lines.length > MAX_DIFF_LINES) print(`… --json holds all ${lines.length} lines.`, 'muted');
  }
  if (view.sourceRemark) print(`\n${view.sourceRemark}`, 'muted');
}

export function printComparison(comparison: Comparison): void {
  pairingViews(comparison).forEach((view, at) => {
    if (at > 0) print('\n');
    printPairing(view);
  });
  const elsewhere = comparison.unmatched.find(({ isOnOtherDevice }) => isOnOtherDevice);
  if (comparison.rows.length === 0 && elsewhere)
    tell(`\nTo compare across devices, add --by-device ${printableLine(elsewhere.device.id)}.`);
}

export function tellGate({ passed, percent, failures, warnings }: Gate): void {
  tell(passed ? `\nThe gate passed: no case is shown to be over ${percent} % slower.` : '\nThe gate tripped:');
  for (const failure of firstFew(failures, MAX_GATE_LINES)) tell(`  ${printableLine(failure)}`);
  for (const warning of warnings) tell(`Warning: ${printableLine(warning)}`);
}
