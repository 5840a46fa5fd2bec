import type { Gate } from '../analysis/compare/gate.ts';
import { outcomeOf } from '../analysis/ranking/tuning-outcome.ts';
import { withPlaces } from '../analysis/roofline/roofline.ts';
import { isPair, oldIdOf } from '../model/results/old-version.ts';
import type { FullRun, Run } from '../model/results/run.ts';
import { isSurvey } from '../model/workloads/survey.ts';
import { reportCardsOf } from '../present/card/report-card.ts';
import { runPage } from '../present/run/page.ts';
import type { Workbench } from '../workbench/service.ts';
import { withStudies } from '../workloads/studies.ts';
import { printPage } from './print-section.ts';

export function runJson(workbench: Workbench, run: Run, gate?: Gate): object {
  const comparison = isPair(run) && workbench.compare({ by: 'run', runs: [oldIdOf(run.id), run.id] });
  return {
    ...run,
    results: withPlaces(run),
    ...(run.races && { tuning: outcomeOf(run) }),
    ...(isSurvey(run) && { reportCards: reportCardsOf(withStudies(run)) }),
    ...(comparison && { comparison: { ...comparison, gate } }),
  };
}

/** A tuning or a survey prints its cases only if `all` are asked for. */
export function printRun(run: FullRun, { all = false }: { all?: boolean } = {}): void {
  printPage(runPage(run, 'brief', { hasEveryCase: all }));
}
