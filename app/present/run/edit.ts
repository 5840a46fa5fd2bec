// The head of the page of a run against an old version.
import { compareVersions } from '../../analysis/compare/compare.ts';
import { isPair, withOldVersion } from '../../model/results/old-version.ts';
import { comparisonAnswer, questionOf } from '../comparison/answer.ts';
import { speedupBlocks } from '../comparison/chart.ts';
import { rowsTable } from '../comparison/rows.ts';
import { comparisonView } from '../comparison/view.ts';
import { section, sectionIfAny, type Section } from '../section.ts';
import { answerSections } from './answer.ts';
import { isLive, type WorkloadView } from './view.ts';

/** Any other run answers its workload's question. The first section has the answer alone. */
export function editOrAnswerSections(view: WorkloadView): Section[] {
  const { run, form } = view;
  if (!isPair(run) || isLive(view)) return answerSections(view);
  const compared = comparisonView(compareVersions(run), withOldVersion([run]));
  const [{ rows, titles }] = compared.pairings;
  const details =
    rows.length > (form === 'brief' ? 1 : 0)
      ? [...(form === 'brief' ? [] : speedupBlocks(compared)), rowsTable(rows, form, titles, run.devices)]
      : [];
  const caption = `Against ${run.workloads[0].oldVersion?.name}`;
  return [
    section(questionOf(compared), [comparisonAnswer(compared)], { isAnswer: true, caption }),
    ...sectionIfAny('The new version against the old', details),
  ];
}
