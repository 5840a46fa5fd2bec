// The head of a workload's results: one answer, two more sentences at most, and how far it can be trusted.
import { caseName } from '../../analysis/compare/names.ts';
import { bestFirst } from '../../analysis/ranking/elimination.ts';
import { byProblem } from '../../analysis/ranking/ranking.ts';
import { cached } from '../../model/lists.ts';
import { isFailure, isTimed, type Result, type Status } from '../../model/results/result.ts';
import type { Run } from '../../model/results/run.ts';
import { capitalised } from '../../model/wording.ts';
import { varyingIds } from '../../model/workloads/axes.ts';
import { cautionsOf, checkLine } from '../answers/checks.ts';
import { sentenceOn, workloadAnswers, type Scoped } from '../studies/findings.ts';
import { speedOf } from '../answers/words.ts';
import { briefly, wrongClause } from '../answers/wrong.ts';
import { MAX_MORE_SENTENCES, section, sectionIfAny, type Gist, type Section } from '../section.ts';
import { isLive, type WorkloadView } from './view.ts';

/** `told` are the answers that it has used. */
type RunGist = Gist & { told?: Scoped[] };

/** The worst comes first. */
const FAILURES: [Status, string][] = [
  ['wrong', 'the output is wrong.'],
  ['build-failed', 'it does not build.'],
  ['crashed', 'it crashed.'],
  ['timed-out', 'it timed out.'],
  ['failed', 'it failed.'],
  ['unsupported', 'it cannot run here.'],
];

/** A run of other axes than the workload's question is about gets the question that it can answer. */
function questionOf(view: WorkloadView): string {
  const { run, workload, results } = view;
  const studied = run.studies?.get(workload.id)?.answers;
  const isAnswered =
    studied && (isLive(view) || studied.size === 0 || [...studied.values()].flat().some(({ lead }) => lead));
  if (isAnswered) return workload.question;
  const hasVariants = isLive(view) || varyingIds(workload, results, 'variant').length > 0;
  // `Condensate, local step` would break the sentence in two.
  const name = studied ? workload.title.replace(/, (.+)/, ' ($1)') : workload.title;
  return hasVariants ? `Which variant of ${name} is fastest?` : `How fast does ${name} run?`;
}

function untimedGist(results: Result[]): RunGist {
  const [status, headline] = FAILURES.find(([each]) => results.some((result) => result.status === each)) ?? [];
  const reason = briefly(results.find((result) => result.status === status));
  return {
    headline: headline ?? 'nothing was measured.',
    reason,
    sentences: [],
    tone: status && isFailure(status) ? 'bad' : undefined,
  };
}

/** Verdicts change from round to round, so none is given yet. */
function liveGist({ workload, results }: WorkloadView): RunGist {
  const [timed = [], ...others] = byProblem(workload, results.filter(isTimed));
  const best = others.length === 0 && timed.length > 1 && bestFirst(timed)[0];
  const name = best && caseName(workload, best.params, varyingIds(workload, timed, 'variant'));
  const reason = best ? `The fastest so far is ${name}, at ${speedOf(workload, best).figure}.` : undefined;
  return { headline: 'Measuring…', reason, sentences: [] };
}

/** Each device's leading answer. One that timed nothing must not seem to share the others'. */
function leadsOf({ run, results }: WorkloadView, answers: Scoped[]): Scoped[] {
  return run.devices.flatMap(({ id }) => {
    const own = results.filter(({ device }) => device.id === id);
    const { headline } = untimedGist(own);
    const untimed: Scoped = { kind: 'caution', deviceId: id, text: headline, lead: { headline } };
    return own.length > 0 ? (answers.find(({ deviceId, lead }) => deviceId === id && lead) ?? untimed) : [];
  });
}

/** A wrong result matters more than any speed, which follows it. */
function wrongGist({ run, workload, results }: WorkloadView, leads: Scoped[]): RunGist | undefined {
  const clause = wrongClause(run, workload, results);
  if (!clause) return undefined;
  const told = leads.filter(({ kind }) => kind !== 'caution').slice(0, MAX_MORE_SENTENCES);
  return {
    headline: `${capitalised(clause)}.`,
    tone: 'bad',
    reason: untimedGist(results).reason,
    sentences: told.map(({ deviceId, text }) => sentenceOn(run, [deviceId], `among the rest, ${text}`)),
    told,
  };
}

/** Where each device has only its speed to tell, the answer is how they compare. */
function devicesGist(run: Run, answers: Scoped[], leads: Scoped[]): RunGist | undefined {
  const compared = answers.find(({ deviceId, lead }) => deviceId === null && lead);
  if (!compared?.lead || !leads.every(({ isSpeedAlone }) => isSpeedAlone)) return undefined;
  const shown = leads.slice(0, MAX_MORE_SENTENCES);
  return {
    headline: sentenceOn(run, [null], compared.lead.headline),
    sentences: shown.map(({ deviceId, lead }) => sentenceOn(run, [deviceId], lead?.headline ?? '')),
    told: [compared, ...shown.filter(({ lead }) => !lead?.reason)],
  };
}

function speedGist(run: Run, answers: Scoped[], leads: Scoped[]): RunGist {
  const say = (deviceIds: (string | null)[], words = ''): string => words && sentenceOn(run, deviceIds, words);
  const byHeadline = [...Map.groupBy(leads, ({ lead }) => lead?.headline)];
  const isAgreed = byHeadline.length === 1;

  // Each device's own answer comes first, but one sentence is kept free for how the devices compare.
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

interface Conclusion {
  answers: Scoped[];
  gist: RunGist;
}

function conclude(view: WorkloadView): Conclusion {
  const answers = workloadAnswers(view.run, view.workload);
  const leads = leadsOf(view, answers);
  const untimed = untimedGist(view.results);
  const gist =
    wrongGist(view, leads) ??
    devicesGist(view.run, answers, leads) ??
    (view.results.some(isTimed)
      ? speedGist(view.run, answers, leads)
      : { ...untimed, headline: capitalised(untimed.headline) });
  return { answers, gist };
}

/** Two sections read them, and a wide sweep takes a while to judge. */
const conclusions = new WeakMap<WorkloadView, Conclusion>();

const conclusionOf = (view: WorkloadView): Conclusion => cached(conclusions, view, () => conclude(view));

/** A tuning has its winners instead. */
export function answerSections(view: WorkloadView): Section[] {
  const { run, results } = view;
  if (run.races) return [];
  const { told: _, ...gist } = isLive(view) ? liveGist(view) : conclusionOf(view).gist;
  const trust = { check: checkLine(run, results), cautions: isLive(view) ? [] : cautionsOf(run, results) };
  return [section(questionOf(view), [{ kind: 'answer', ...gist, ...trust }], { isAnswer: true })];
}

/** What the answer had no room for. */
export function findingsSections(view: WorkloadView): Section[] {
  const { run } = view;
  if (run.races || isLive(view)) return [];
  const { answers, gist } = conclusionOf(view);
  const items = answers.flatMap((each) =>
    gist.told?.includes(each) ? [] : sentenceOn(run, [each.deviceId], each.text),
  );
  return sectionIfAny('More findings', [items.length > 0 && { kind: 'list', items }], { style: 'folded' });
}
