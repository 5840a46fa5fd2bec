import { outcomeOf } from '../analysis/ranking/tuning-outcome.ts';
import { withPlaces } from '../analysis/roofline/roofline.ts';
import type { FullRun, Run } from '../model/results/run.ts';
import { isSurvey } from '../model/workloads/survey.ts';
import { reportCardsOf } from '../present/card/report-card.ts';
import { runPage } from '../present/run/page.ts';
import { withStudies } from '../workloads/studies.ts';
import { printJson } from './output.ts';
import { printPage } from './print-section.ts';

export function printRunJson(run: Run): void {
  printJson({
    ...run,
    results: withPlaces(run),
    ...(run.races && { tuning: outcomeOf(run) }),
    ...(isSurvey(run) && { reportCards: reportCardsOf(withStudies(run)) }),
  });
}

/** A tuning or a survey prints its cases only if `all` are asked for. */
export function printRun(run: FullRun, { all = false }: { all?: boolean } = {}): void {
  printPage(runPage(run, 'brief', { hasEveryCase: all }));
}
