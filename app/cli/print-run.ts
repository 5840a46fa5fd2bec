import { tallyOf } from '../analysis/findings/tally.ts';
import { outcomeOf } from '../analysis/ranking/tuning-outcome.ts';
import { withPlaces } from '../analysis/roofline/roofline.ts';
import type { FullRun, Run } from '../model/results/run.ts';
import { runTitle } from '../model/wording.ts';
import { isSurvey } from '../model/workloads/survey.ts';
import { reportCardsOf } from '../present/card/report-card.ts';
import { findingsOf } from '../present/findings.ts';
import { studySections } from '../present/studies/index.ts';
import { failureGroups } from '../report/failures.ts';
import { runFacts } from '../report/overview.ts';
import { printableLine } from '../report/printable.ts';
import { resultTables } from '../report/result-tables.ts';
import { withStudies } from '../workloads/studies.ts';
import { print, printJson, printTable } from './output.ts';
import { printSurvey } from './print-survey.ts';
import { printTuning } from './print-tuning.ts';

export function printRunJson(run: Run): void {
  printJson({
    ...run,
    results: withPlaces(run),
    ...(run.races && { tuning: outcomeOf(run) }),
    ...(isSurvey(run) && { reportCards: reportCardsOf(withStudies(run)) }),
  });
}

/** A tuning may have thousands of cases, so it prints its finalists unless `all` are asked for. */
export function printRun(run: FullRun, { all = false }: { all?: boolean } = {}): void {
  print(`${runTitle(run)}: ${tallyOf(run)}`, 'strong');
  for (const [name, value] of runFacts(run)) print(`${name.padEnd(10)} ${value}`, 'muted');
  if (run.notes) print(run.notes);
  if (run.races && !all) return printTuning(run);
  if (isSurvey(run) && !all) return printSurvey(run);

  for (const workload of run.workloads) {
    for (const table of resultTables(run, workload)) {
      print();
      print(`${workload.id} on ${table.device}`, 'strong');
      if (table.constants) print(table.constants, 'muted');
      printTable(table);
      for (const line of table.warnings) print(printableLine(line), 'warn');
      table.notes.forEach((note, at) => print(`${at + 1}: ${note}`, 'muted'));
    }
    for (const exhibit of studySections(run, workload)) {
      if (!('table' in exhibit)) continue;
      print();
      print(exhibit.title, 'strong');
      print(exhibit.caption, 'muted');
      printTable(exhibit.table);
    }
    for (const { status, device, message, cases } of failureGroups(run, workload)) {
      print();
      print(
        `${status} on ${device}: ${message}`,
        status === 'unsupported' || status === 'cancelled' ? undefined : 'bad',
      );
      for (const line of cases) print(`  ${line}`, 'muted');
    }
  }

  const findings = findingsOf(run);
  if (findings.length > 0) print();
  for (const { text } of findings) print(`• ${text}`);
}
