import { isFailure } from '../model/results/result.ts';
import type { FullRun } from '../model/results/run.ts';
import { reportCardsOf, type ReportCard } from '../present/card/report-card.ts';
import { failureGroups } from '../report/failures.ts';
import { printableLine } from '../report/printable.ts';
import { figuresTable } from '../report/report-card.ts';
import { print, printTable, wrapped } from './output.ts';

const MAX_WIDTH = 100;

function printCard(card: ReportCard): void {
  const width = Math.max(40, Math.min(MAX_WIDTH, process.stdout.columns || MAX_WIDTH));
  print(`\n${'━'.repeat(width)}`, 'muted');
  print(`Report card: ${printableLine(card.name)}`, 'strong');
  print(printableLine(card.about), 'muted');
  print(card.tally, card.hasFailures ? 'bad' : 'muted');
  for (const line of card.cautions.flatMap((text) => wrapped(text, width))) print(line, 'bad');
  print();
  printTable(figuresTable(card));
  print();
  for (const { question, text } of card.answers) {
    print(printableLine(question), 'strong');
    for (const line of wrapped(text, width - 2)) print(`  ${line}`);
  }
}

/** A survey has over a hundred cases on each device, so it prints its cards and its failures. */
export function printSurvey(run: FullRun): void {
  reportCardsOf(run).forEach(printCard);
  for (const workload of run.workloads) {
    for (const { status, device, message, cases } of failureGroups(run, workload).filter((each) =>
      isFailure(each.status),
    )) {
      print(`\n${workload.id}: ${status} on ${device}: ${message}`, 'bad');
      for (const line of cases) print(`  ${line}`, 'muted');
    }
  }
  print(`\nEvery case: weir show ${run.id} --all\nWith charts: weir report ${run.id} -o survey.html`, 'muted');
}
