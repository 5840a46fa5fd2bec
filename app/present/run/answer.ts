// The head of a workload's results: one answer, two more sentences at most, and how far it can be trusted.
import { caseName } from '../../analysis/compare/names.ts';
import { bestFirst } from '../../analysis/ranking/elimination.ts';
import { byProblem } from '../../analysis/ranking/ranking.ts';
import { isFailure, isTimed, type Status } from '../../model/results/result.ts';
import { varyingIds } from '../../model/workloads/axes.ts';
import { cautionsOf, checkLine } from '../answers/checks.ts';
import { sentenceOn, workloadAnswers, type Scoped } from '../studies/findings.ts';
import { speedOf } from '../answers/words.ts';
import { section, sectionIfAny, type BlockOf, type Section } from '../section.ts';
import { isLive, type WorkloadView } from './view.ts';

const MAX_MORE_SENTENCES = 2;

/** `told` are the answers that it has used. */
type Gist = Pick<BlockOf<'answer'>, 'headline' | 'reason' | 'sentences' | 'tone'> & { told?: Scoped[] };

/** The worst comes first. */
const FAILURES: [Status, string][] = [
  ['wrong', 'The output is wrong.'],
  ['build-failed', 'It does not build.'],
  ['crashed', 'It crashed.'],
  ['timed-out', 'It timed out.'],
  ['failed', 'It failed.'],
  ['unsupported', 'It cannot run here.'],
];

/** A run of other axes than the workload's question is about gets the question that it can answer. */
function questionOf(view: WorkloadView): string {
  const { run, workload, results } = view;
  const studied = run.studies?.get(workload.id)?.answers;
  const isAnswered =
    studied && (isLive(view) || studied.size === 0 || [...studied.values()].flat().some(({ lead }) => lead));
  if (isAnswered) return workload.question;
  const hasVariants = isLive(view) || varyingIds(workload, results, 'variant').length > 0;
  return hasVariants ? `Which variant of ${workload.title} is fastest?` : `How fast is ${workload.title}?`;
}

function untimedGist({ results }: WorkloadView): Gist {
  const [status, headline] = FAILURES.find(([each]) => results.some((result) => result.status === each)) ?? [];
  const reason = results.find((result) => result.status === status)?.message?.split('\n')[0];
  return {
    headline: headline ?? 'Nothing was measured.',
    reason,
    sentences: [],
    tone: status && isFailure(status) ? 'bad' : undefined,
  };
}

/** Verdicts change from round to round, so none is given yet. */
function liveGist({ workload, results }: WorkloadView): Gist {
  const [timed = [], ...others] = byProblem(workload, results.filter(isTimed));
  const best = others.length === 0 && timed.length > 1 && bestFirst(timed)[0];
  const name = best && caseName(workload, best.params, varyingIds(workload, timed, 'variant'));
  const reason = best ? `The fastest so far is ${name}, at ${speedOf(workload, best).figure}.` : undefined;
  return { headline: 'Measuring…', reason, sentences: [] };
}

function gistOf(view: WorkloadView, answers: Scoped[]): Gist {
  const { run } = view;
  const leads = [
    ...Map.groupBy(
      answers.filter(({ lead }) => lead),
      ({ deviceId }) => deviceId,
    ).values(),
  ].map(([first]) => first);
  if (leads.length === 0) return untimedGist(view);
  const say = (deviceIds: (string | null)[], words = ''): string => words && sentenceOn(run, deviceIds, words);
  const byHeadline = [...Map.groupBy(leads, ({ lead }) => lead?.headline)];
  const isAgreed = byHeadline.length === 1;

  // With several devices, what each says comes before anything else, but how they compare keeps its place.
  const ofLeads = isAgreed
    ? leads.flatMap((each) => (each.lead?.reason ? { text: say([each.deviceId], each.lead.reason), told: [each] } : []))
    : byHeadline.map(([headline, own]) => ({
        text: say(
          own.map(({ deviceId }) => deviceId),
          headline,
        ),
        told: [],
      }));
  const rest = answers
    .filter((each) => !leads.includes(each) && !each.isAside)
    .sort((a, b) => Number(b.deviceId === null) - Number(a.deviceId === null))
    .map((each) => ({ text: say([each.deviceId], each.text), told: [each] }));
  const hasReason = isAgreed && leads.length === 1 && ofLeads.length > 0;
  const room = MAX_MORE_SENTENCES + Number(ofLeads.length > 0);
  const said = [
    ...ofLeads.slice(0, room - Number(answers.some(({ deviceId, isAside }) => !deviceId && !isAside))),
    ...rest,
  ].slice(0, room);
  const sentences = said.map(({ text }) => text);
  return {
    headline: isAgreed ? say([], byHeadline[0][0]) : 'It depends on the device.',
    reason: hasReason ? sentences.shift() : undefined,
    sentences,
    told: [...(isAgreed && ofLeads.length === 0 ? leads : []), ...said.flatMap(({ told }) => told)],
  };
}

/** A tuning has its winners instead. */
export function answerSections(view: WorkloadView): Section[] {
  const { run, workload, results } = view;
  if (run.races) return [];
  const { told: _, ...gist } = isLive(view) ? liveGist(view) : gistOf(view, workloadAnswers(run, workload));
  const trust = { check: checkLine(run, results), cautions: isLive(view) ? [] : cautionsOf(run, results) };
  return [section(questionOf(view), [{ kind: 'answer', ...gist, ...trust }], { isAnswer: true })];
}

/** What the answer had no room for. */
export function findingsSections(view: WorkloadView): Section[] {
  const { run, workload } = view;
  if (run.races || isLive(view)) return [];
  const answers = workloadAnswers(run, workload);
  const { told = [] } = gistOf(view, answers);
  const items = answers.flatMap((each) => (told.includes(each) ? [] : sentenceOn(run, [each.deviceId], each.text)));
  return sectionIfAny('More findings', [items.length > 0 && { kind: 'list', items }], { style: 'folded' });
}
